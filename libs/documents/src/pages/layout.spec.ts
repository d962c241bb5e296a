import fc from 'fast-check';
import { useReaders } from '../testing/files';
import { pdfFile } from '../testing/pdf';

const { readApart } = useReaders();
const readPdf = async (...args: Parameters<typeof pdfFile>) => readApart('a.pdf', await pdfFile(...args));
const linesOf = ({ passages }) => passages.flatMap(({ text }) => text.split('\n'));
const PROSE =
  'The harbour was busier than in any year before it, and the north quay was open throughout. '.repeat(3);

/** Draws from the top down. Figures are set to the right of their columns, and names over their middles. */
function sheet(pdf, top = 120) {
  let y = top;
  const put = (text: string, x: number, share: number) =>
    pdf.text(text, x - share * pdf.widthOfString(text), y, { lineBreak: false });
  const line = (font: string, draw: () => void, size = 9) => {
    pdf.font(font).fontSize(size);
    draw();
    y += 1.35 * size;
    return self;
  };
  const right = (column: number) => 290 + 65 * column;
  const self = {
    heading: (text: string, size = 9, font = 'Helvetica-Bold') => line(font, () => put(text, 50, 0), size),
    text: (text: string) => {
      y = pdf.font('Helvetica').fontSize(9).text(text, 50, y, { width: 480 }).y + 8;
      return self;
    },
    /** Each name with the first and the last column that it stands over. */
    names: (...names: [string, number, number?][]) =>
      line('Helvetica-Bold', () =>
        names.forEach(([text, first, last = first]) => put(text, (right(first) + right(last)) / 2 - 20, 0.5)),
      ),
    row: (label: string, ...figures: string[]) =>
      line('Helvetica', () => {
        put(label.trim(), label.startsWith(' ') ? 60 : 50, 0);
        figures.forEach((figure, column) => {
          if (figure.startsWith('$')) put('$', right(column) - 48, 0);
          put(figure.replace('$', ''), right(column), 1);
        });
      }),
  };
  return self;
}

describe('a table of figures', () => {
  it('keeps each figure with its label and year, under its caption', async () => {
    const { passages, boxes } = await readPdf([
      (pdf) =>
        sheet(pdf)
          .heading('Statement of harbour dues')
          .row('(in thousands)')
          .names(['Year ended 31 March', 0, 2])
          .names(['2024', 0], ['2023', 1], ['2022', 2])
          .row('Income:')
          .row(' Berthing', '$1,204', '$1,150', '$990')
          .row(' Hire of cranes, winches and')
          .row(' other gear', '(35)', '', '—')
          .row('Total', '$1,169', '$1,150', '$990'),
    ]);
    expect(passages).toMatchObject([{ title: 'Statement of harbour dues' }]);
    expect(passages[0].text.split(/\n+/)).toEqual([
      'Statement of harbour dues',
      '(in thousands)',
      'Year ended 31 March',
      'Income:',
      'Berthing — 2024: $1,204; 2023: $1,150; 2022: $990',
      'Hire of cranes, winches and other gear — 2024: (35); 2022: —',
      'Total — 2024: $1,169; 2023: $1,150; 2022: $990',
    ]);
    expect(boxes[0]).toHaveLength(9);
  });

  it('gives a name that stands over several columns to each of them', async () => {
    const document = await readPdf([
      (pdf) =>
        sheet(pdf)
          .names(['Quarter', 0, 2], ['Year', 3, 4])
          .names(['2024', 0], ['2023', 1], ['Change', 2], ['2024', 3], ['2023', 4])
          .row('Ships', '41', '40', '2.5%', '170', '166')
          .row('Boats', '12', '16', '(25)%', '51', '60'),
    ]);
    expect(linesOf(document)[1]).toBe(
      'Boats — Quarter 2024: 12; Quarter 2023: 16; Quarter Change: (25)%; Year 2024: 51; Year 2023: 60',
    );
  });

  it('carries the years, the unit and the title into every piece, and over a page break', async () => {
    const figures = fc.array(fc.integer({ min: -99_999, max: 99_999 }), { minLength: 2, maxLength: 2 });
    const shown = (value: number) =>
      value < 0 ? `(${(-value).toLocaleString('en')})` : value.toLocaleString('en');
    await fc.assert(
      fc.asyncProperty(fc.array(figures, { minLength: 34, maxLength: 60 }), async (values) => {
        const rows = values.map((pair, at): [string, string, string] => [
          `Berth ${at} dues`,
          shown(pair[0]),
          shown(pair[1]),
        ]);
        const fill = (page, some) => some.forEach((row) => page.row(...row));
        const document = await readPdf([
          (pdf) =>
            fill(
              sheet(pdf).heading('Dues by berth').row('(in euros)').names(['2024', 0], ['2023', 1]),
              rows.slice(0, 30),
            ),
          (pdf) => fill(sheet(pdf), rows.slice(30)),
        ]);
        expect(linesOf(document).filter((line) => line.startsWith('Berth'))).toEqual(
          rows.map(([label, now, before]) => `${label} — 2024: ${now}; 2023: ${before}`),
        );
        for (const { title, text } of document.passages) {
          expect([title, text]).toEqual(['Dues by berth', expect.stringContaining('(in euros)')]);
          expect(text.length).toBeGreaterThan(100);
        }
      }),
      { seed: 15, numRuns: 8 },
    );
  });

  it('takes no names from the sentence above figures that have no header', async () => {
    const document = await readPdf([
      (pdf) => sheet(pdf).text(PROSE).row('Ships', '41', '40').row('Boats', '12', '16'),
    ]);
    expect(linesOf(document).slice(-2)).toEqual(['Ships\t41\t40', 'Boats\t12\t16']);
  });
});

describe('headings', () => {
  it('are found by size, weight or slant, and title what stands under them', async () => {
    const { passages, origin } = await readPdf([
      (pdf) => sheet(pdf).heading('Port of Ness annual report', 20).text(PROSE),
      (pdf) =>
        sheet(pdf)
          .heading('The quays', 13, 'Helvetica')
          .text(PROSE)
          .heading('North quay')
          .text(PROSE)
          .heading('Dredging', 9, 'Helvetica-Oblique')
          .text(PROSE)
          .text('No more was done.')
          .heading('South quay'),
      (pdf) => sheet(pdf).text(PROSE),
    ]);
    expect(origin.title).toBe('Port of Ness annual report');
    expect(passages.slice(1).map(({ title }) => title.replace(`${origin.title} › `, ''))).toEqual([
      'The quays',
      'The quays › North quay',
      'North quay › Dredging',
      'The quays › South quay',
    ]);
    expect(passages[3].text).toMatch(/No more was done\.\s+South quay$/);
  });

  it("take the file's own title, unless that is only a number", async () => {
    const titleOf = async (Title: string) =>
      (
        await readPdf([(pdf) => sheet(pdf).heading('Port of Ness', 20).text(PROSE), PROSE], {
          info: { Title },
        })
      ).origin.title;
    expect([await titleOf('Report for 2024'), await titleOf('0001-24-0007')]).toEqual([
      'Report for 2024',
      'Port of Ness',
    ]);
  });
});
