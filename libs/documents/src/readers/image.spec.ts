import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encode } from 'bmp-ts';
import sharp from 'sharp';
import { checkOcrSettings, languagePath, ocrLanguages } from '../ocr/languages';
import { useReaders } from '../testing/files';
import { pdfFile, scanOf } from '../testing/pdf';

const { pool, readApart } = useReaders();
const flat = ({ passages }) =>
  passages
    .map(({ text }) => text)
    .join(' ')
    .replace(/\s+/g, ' ');
const TEXT =
  'The night guard saw a green van leave the north quay at midnight. He wrote its number in the gate book.';
/** The Symbol font draws these as Greek. */
const GREEK =
  'To ploio efuge apo to limani thn Paraskeuh kai o odhgoV phre ta crhmata apo ton fulaka thV apoqhkhV';

/** Only the part of the page that has the text, which is quicker to read. */
async function slipOf(text: string, font?: string) {
  const slip = (await scanOf(text, font)).extract({ left: 100, top: 270, width: 1100, height: 200 });
  return slip.png().toBuffer();
}

let slip: Buffer;
beforeAll(async () => (slip = await slipOf(TEXT)));

describe('OCR', () => {
  it.each([3, -17, 98, 205])(
    'reads a photo that is tilted by %d degrees, and boxes the text where it is',
    async (degrees) => {
      const document = await readApart(
        'a.jpg',
        await sharp(slip).rotate(degrees, { background: '#543' }).jpeg().toBuffer(),
      );
      expect(flat(document)).toBe(TEXT);
      const [, top, width, height] = document.boxes[0][0];
      if (degrees === 98) expect(height).toBeGreaterThan(width);
      if (degrees === 3) expect(top).toBeLessThan(0.4);
    },
  );

  it('reads across a shadow, and light type on a dark screen', async () => {
    const shadow = Buffer.from(
      '<svg width="1100" height="200"><linearGradient id="g"><stop stop-color="#fff" offset="0.3"/><stop stop-color="#444" offset="0.7"/></linearGradient><rect width="1100" height="200" fill="url(#g)"/></svg>',
    );
    for (const picture of [
      sharp(slip).composite([{ input: shadow, blend: 'multiply' }]),
      sharp(slip).negate(),
    ])
      expect(flat(await readApart('a.png', await picture.png().toBuffer()))).toBe(TEXT);
  });

  it('keeps the accents of names', async () => {
    const names = 'Jürgen Müller paid José Ibáñez, and François Lefèvre wrote to João Gonçalves about it.';
    expect(flat(await readApart('a.png', await slipOf(names)))).toBe(names);
  });

  it('warns of a script that it cannot read, and gives no noise for it', async () => {
    const greek = await slipOf(GREEK, 'Symbol');
    await expect(readApart('a.png', greek)).rejects.toThrow(/script that needs another OCR language/);
    const mixed = await readApart(
      'a.png',
      await sharp([slip, greek], { join: { across: 1 } })
        .png()
        .toBuffer(),
    );
    expect(flat(mixed)).toBe(TEXT);
    expect(mixed.warnings[0]).toMatch(/could not be read.*page 1\.$/);
  });

  it('takes more languages from a folder, and names one that is missing or damaged', async () => {
    const dataFolder = mkdtempSync(join(tmpdir(), 'ocr-'));
    copyFileSync(languagePath('deu'), join(dataFolder, 'own.traineddata.gz'));
    writeFileSync(join(dataFolder, 'bad.traineddata'), 'nothing');
    const text = 'Die Straße führt über die Brücke.';
    const picture = await slipOf(text);
    const readIn = (language: string) =>
      readApart('a.png', picture, undefined, { ocr: { dataFolder, languages: [language] } });
    expect(ocrLanguages(dataFolder)).toEqual(expect.arrayContaining(['eng', 'own']));
    expect(() => checkOcrSettings({ dataFolder, languages: ['../rus'] })).toThrow('no OCR data for "../rus"');
    await expect(readIn('bad')).rejects.toThrow('The OCR data for bad is damaged');
    expect(flat(await readIn('own'))).toBe(text);
    rmSync(dataFolder, { recursive: true });
  });

  it('can be left for later, and says where it is needed', async () => {
    const readTyped = (name: string, bytes: Uint8Array) => readApart(name, bytes, undefined, { ocr: false });
    const mixed = await readTyped(
      'a.pdf',
      await pdfFile(['A typed cover.', (pdf) => pdf.image(slip, 0, 0, { width: 500 })]),
    );
    expect([flat(mixed), mixed.awaitsOcr, mixed.warnings]).toEqual([
      'A typed cover.',
      true,
      ['Pictures have not been read by OCR: page 2.'],
    ]);
    expect(await readTyped('a.png', slip)).toMatchObject({ passages: [], awaitsOcr: true, pageCount: 1 });
    expect(await readTyped('a.pdf', await pdfFile(['Typed.']))).toMatchObject({ awaitsOcr: false });
  });
});

describe('a picture in a PDF', () => {
  const typed = 'This copy was released by the records office of the harbour and may not be passed on. '
    .repeat(6)
    .trim();

  it('is read where it stands on a typed page, and once if it comes back', async () => {
    const page = (end: string) => (pdf) =>
      pdf.text(typed, 72, 100, { width: 450 }).image(slip, 72, 300, { width: 400 }).text(end, 72, 500);
    const document = await readApart('a.pdf', await pdfFile([page('Signed.'), page('Sealed.')]));
    expect(flat(document)).toBe(`${typed} ${TEXT} Signed. ${typed} Sealed.`);
    expect(document.boxes.flat().filter(([, top]) => top > 300 / 842 && top < 380 / 842)).toHaveLength(2);
  });

  it('is read from strips, under a watermark, on a turned page', async () => {
    const strips = await Promise.all(
      [0, 70, 140].map((top) =>
        sharp(slip)
          .extract({ left: 0, top, width: 1100, height: top < 140 ? 70 : 60 })
          .toBuffer(),
      ),
    );
    const bytes = await pdfFile([
      (pdf) => {
        strips.forEach((strip, at) => pdf.image(strip, 20, 300 + 35 * at, { width: 550 }));
        pdf.fontSize(60).text('COPY', 150, 320).page.dictionary.data.Rotate = 270;
      },
    ]);
    const text = flat(await readApart('a.pdf', bytes));
    expect(text.replace(/ ?COPY ?/, '')).toBe(TEXT);
  });

  it('is not read again where hidden words already make it searchable', async () => {
    const bytes = await pdfFile([
      (pdf) =>
        pdf.image(slip, 20, 300, { width: 550 }).addContent('3 Tr').text(TEXT, 50, 320, { width: 450 }),
    ]);
    const document = await readApart('a.pdf', bytes);
    expect([flat(document), document.warnings]).toEqual([TEXT, []]);
  });
});

describe('other kinds of picture', () => {
  it.each([24, 32])('reads a bitmap of %d bits, whatever its name', async (bitPP) => {
    const { data, info } = await sharp(slip).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
    const bitmap = encode({ ...info, bitPP, data: data.swap32() }).data;
    expect(flat(await readApart('a.txt', bitmap))).toBe(TEXT);
    await expect(readApart('a.bmp', bitmap.subarray(0, 5000))).rejects.toMatchObject({ code: 'malformed' });
  });

  it('reads and draws a HEIC photo, whatever its name', async () => {
    const bytes = readFileSync(join(__dirname, '../testing/van.heic'));
    expect(flat(await readApart('a.jpg', bytes))).toBe('The green van left the quay.');
    expect(await sharp(await pool.renderPage({ name: 'a.heic', bytes }, 1)).metadata()).toMatchObject({
      width: 1024,
    });
    await expect(readApart('a.heic', bytes.subarray(0, 300))).rejects.toMatchObject({ code: 'malformed' });
  });
});
