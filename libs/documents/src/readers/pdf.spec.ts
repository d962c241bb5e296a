import sharp from 'sharp';
import { useReaders } from '../testing/files';
import { pdfFile, scanOf } from '../testing/pdf';

const { pool, readApart } = useReaders();
const flat = ({ passages }) =>
  passages
    .map(({ text }) => text)
    .join(' ')
    .replace(/\s+/g, ' ');
const readPdf = async (...args: Parameters<typeof pdfFile>) => readApart('a.pdf', await pdfFile(...args));

describe('PDF', () => {
  it('cites a fact to its page, and draws that page', async () => {
    const bytes = await pdfFile(['The crane was built.', 'The crane was painted.', 'The cable had frayed.']);
    const progress = [];
    const { passages, pageCount } = await readApart('no extension', bytes, (done) => progress.push(done));
    expect(passages.filter(({ text }) => text.includes('frayed'))).toMatchObject([{ locator: { page: 3 } }]);
    expect([pageCount, progress]).toEqual([3, [1, 2, 3]]);
    expect(await sharp(await pool.renderPage({ name: 'a.pdf', bytes }, 3)).metadata()).toMatchObject({
      format: 'png',
      height: 1800,
    });
    expect(await pool.renderPage({ name: 'a.pdf', bytes }, 4)).toBeUndefined();
  });

  it('reads columns downwards under their title, though they were drawn across', async () => {
    const line = (side: string, row: number) => `the ${side} column goes on in line ${row} of its story`;
    const rows = [1, 2, 3, 4, 5];
    const title = 'A title that runs across both of the columns below it';
    const document = await readPdf([
      (pdf) => {
        for (const row of rows)
          pdf.text(line('right', row), 310, 200 + 14 * row).text(line('left', row), 72, 200 + 14 * row);
        pdf.fontSize(18).text(title, 72, 150);
      },
    ]);
    expect(flat(document)).toBe(
      [title, ...['left', 'right'].flatMap((side) => rows.map((row) => line(side, row)))].join(' '),
    );
  });

  it('reads a table across, though it was drawn downwards', async () => {
    const columns = [
      ['Name', 'Ida', 'Per', 'Liv'],
      ['Paid', '12', '7', '30'],
    ];
    const { passages } = await readPdf([
      (pdf) =>
        columns.forEach((cells, x) => cells.forEach((cell, y) => pdf.text(cell, 72 + 150 * x, 200 + 14 * y))),
    ]);
    expect(passages.map(({ text }) => text)).toEqual([
      'Name: Ida; Paid: 12',
      'Name: Per; Paid: 7',
      'Name: Liv; Paid: 30',
    ]);
  });

  const grid = (rows: string[][]) => (pdf) =>
    rows.forEach((cells, y) => cells.forEach((cell, x) => pdf.text(cell, 72 + 150 * x, 200 + 14 * y)));

  it("gives a table's rows their column names, through wrapped cells and on the next page", async () => {
    const { passages, boxes } = await readPdf([
      grid([
        ['Payee', 'Date', 'Purpose'],
        ['', 'paid'],
        ['Ida Holm', '2024-03-01', 'Hire of the'],
        ['', '', 'north crane'],
        ['Per Ness', '2024-03-02', 'Rope'],
      ]),
      grid([
        ['Liv Berg', '2024-03-03', 'Paint'],
        ['These sums were all paid in cash, on the quay, with no receipt.'],
      ]),
    ]);
    expect(passages).toMatchObject([
      {
        text: 'Payee: Ida Holm; Date paid: 2024-03-01; Purpose: Hire of the north crane',
        date: '2024-03-01',
      },
      { locator: { page: 1, row: 2 } },
      { text: 'Payee: Liv Berg; Date paid: 2024-03-03; Purpose: Paint', locator: { page: 2, row: 1 } },
      { text: expect.stringMatching(/^These sums/) },
    ]);
    expect(boxes.map((each) => each.length)).toEqual([2, 1, 1, 1]);
  });

  it('takes no header from the first line of a form', async () => {
    const document = await readPdf([
      grid([
        ['Name', 'Ida Holm'],
        ['Post', 'Pilot'],
        ['Born', '1970'],
      ]),
    ]);
    expect(flat(document)).toBe('Name Ida Holm Post Pilot Born 1970');
  });

  it('keeps a running header once and no page number, and every figure that differs from page to page', async () => {
    const page = (body: string, total: number, index: number) => (pdf) =>
      pdf
        .text('Port of Ness annual report', 72, 30)
        .text(body, 72, 200)
        .text(`Total ${total}`, 72, 770)
        .text(`Page ${index + 1} of 3`, 280, 800);
    const bodies = ['Cranes.', 'Winches.', 'Ropes.'];
    const document = await readPdf(bodies.map((body, index) => page(body, [410, 95, 733][index], index)));
    expect(flat(document)).toBe(
      'Port of Ness annual report Cranes. Total 410 Winches. Total 95 Ropes. Total 733',
    );
  });

  it("mends a word split at a line's end, and keeps a hyphen that the word has elsewhere", async () => {
    const document = await readPdf([
      'The long-term plan for the investi-\ngation was no more than a long-\nterm hope.',
    ]);
    expect(flat(document)).toBe(
      'The long-term plan for the investigation was no more than a long-term hope.',
    );
  });

  it('reads text and metadata that hold a NUL', async () => {
    const document = await readPdf(['The gate\0 was open.'], {
      info: { Title: 'Gate\0 log', Author: 'Ida\0 Holm' },
    });
    expect(document.passages).toMatchObject([
      { text: 'The gate was open.', title: 'Gate log', source: 'Ida Holm', date: '2024-03-14' },
    ]);
  });

  it('boxes the words of each passage and no others, on a turned page too', async () => {
    const draw = (pdf) =>
      pdf
        .fontSize(20)
        .text('Heading', 100, 200)
        .fontSize(10)
        .text('Some words of the body.', 100, 230)
        .fontSize(20)
        .text('Second', 100, 400)
        .fontSize(10)
        .text('More.', 100, 430);
    const upright = await readPdf([draw]);
    const [left, top, , height] = upright.boxes[1][0];
    expect(upright.passages[1].text).toBe('Second\n\nMore.');
    expect(upright.boxes.map((boxes) => boxes.length)).toEqual([2, 2]);
    expect(left * 595).toBeCloseTo(100, -1);
    expect((top + height / 2) * 842).toBeCloseTo(408, -1);

    const turned = await readPdf([(pdf) => Object.assign(draw(pdf).page.dictionary.data, { Rotate: 90 })]);
    expect(flat(turned)).toBe(flat(upright));
    expect(turned.boxes[1][0][1]).toBeCloseTo(left, 2);
  });

  it('brings its attachments', async () => {
    const { children } = await readPdf([
      (pdf) => pdf.text('See the log.', 72, 150).file(Buffer.from('Gate open'), { name: 'log.txt' }),
    ]);
    expect(children.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()])).toEqual([
      ['a.pdf/log.txt', 'Gate open'],
    ]);
  });

  it('says that a file is encrypted, unless it opens with no password', async () => {
    await expect(readPdf(['Secret.'], { userPassword: 'x' })).rejects.toMatchObject({ code: 'encrypted' });
    expect(flat(await readPdf(['Open.'], { ownerPassword: 'x' }))).toBe('Open.');
  });

  it('refuses a damaged file, and one of too many pages', async () => {
    await expect(readApart('a.pdf', (await pdfFile(['Text.'])).subarray(0, 200))).rejects.toMatchObject({
      code: 'malformed',
    });
    await expect(readPdf(Array(5001).fill(() => undefined))).rejects.toThrow(/5001 pages/);
  });
});

describe('scans', () => {
  const text =
    'The night guard saw a green van leave the north quay at midnight. He wrote its number in the gate book and rang the harbour master, who did not answer until the morning.';
  let scan;
  beforeAll(async () => (scan = await scanOf(text)));

  it('reads a scanned page among typed ones, and says which it was', async () => {
    const picture = await scan.clone().png().toBuffer();
    const { passages, warnings } = await readPdf([
      'A typed cover.',
      (pdf) => pdf.image(picture, 0, 0, { width: 595 }).text('STAMP 0042', 450, 700),
    ]);
    expect(
      passages.find((passage) => passage.text.includes('green van leave the north quay'))?.locator.page,
    ).toBe(2);
    expect(warnings).toEqual([expect.stringMatching(/OCR.*page 2\./)]);
  });

  it('reads a picture that lies on its head, and boxes the text where it is', async () => {
    const document = await readApart('a.jpg', await scan.clone().rotate(180).jpeg().toBuffer());
    expect(flat(document)).toBe(text);
    expect(document.boxes[0][0][1]).toBeGreaterThan(0.7);
  });

  it('finds no text in a blank scan', async () => {
    const blank = await sharp({ create: { width: 600, height: 800, channels: 3, background: '#f4f4f0' } })
      .png()
      .toBuffer();
    await expect(readApart('a.png', blank)).rejects.toMatchObject({
      code: 'no-text',
      message: 'No text found.',
    });
  });
});
