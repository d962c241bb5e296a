import { useReaders } from '../testing/files';
import { pdfFile } from '../testing/pdf';

const { readApart } = useReaders();
const readPage = async (draw: (pdf) => void) => readApart('a.pdf', await pdfFile([draw]));
const textOf = ({ passages }) =>
  passages
    .map(({ text }) => text)
    .join('\n')
    .replace(/\t/g, ' ');
/** PDFKit writes a plain string as a name, and a `String` as text. */
const text = (value: string) => new String(value);

function stream(pdf, content: string, dictionary = {}) {
  const reference = pdf.ref(dictionary);
  reference.end(content);
  return reference;
}

function annotate(pdf, [x, y, width, height]: number[], dictionary: object) {
  const reference = pdf.ref({
    Type: 'Annot',
    Rect: [x, 842 - y - height, x + width, 842 - y],
    F: 4,
    ...dictionary,
  });
  pdf.page.annotations.push(reference);
  reference.end();
}

function field(pdf, box: number[], name: string, dictionary: object) {
  annotate(pdf, box, { Subtype: 'Widget', T: text(name), ...dictionary });
}

const appearance = (pdf, words: string) => ({
  N: stream(pdf, `BT /F 10 Tf 2 4 Td (${words}) Tj ET`, {
    Subtype: 'Form',
    BBox: [0, 0, 200, 16],
    Resources: { Font: { F: { Type: 'Font', Subtype: 'Type1', BaseFont: 'Helvetica' } } },
  }),
});

describe('a form', () => {
  function form(pdf) {
    const labels = ['Name:', 'Port:', 'Cargo:', 'Code:', 'Insured?'];
    labels.forEach((label, row) => pdf.text(label, 72, 200 + 24 * row));
    const box = (row: number) => [130, 196 + 24 * row, 200, 16];
    const options = [
      [text('N'), text('Ness')],
      [text('S'), text('Skarvik')],
    ];
    field(pdf, box(0), 'name', { FT: 'Tx', V: text('Ida Holm'), AP: appearance(pdf, 'Ida H') });
    field(pdf, box(1), 'port', { FT: 'Ch', Ff: 1 << 17, Opt: options, V: text('S') });
    field(pdf, box(2), 'cargo', {
      FT: 'Ch',
      Ff: 1 << 21,
      Opt: ['Fish', 'Salt', 'Rope'].map(text),
      V: ['Fish', 'Rope'].map(text),
    });
    field(pdf, box(3), 'code', { FT: 'Tx', Ff: 1 << 13, V: text('secret') });
    ['Yes', 'No'].forEach((choice, at) => {
      field(pdf, [130 + 70 * at, 294, 12, 12], `insured${at}`, {
        FT: 'Btn',
        Ff: 1 << 15,
        AS: at ? choice : 'Off',
      });
      pdf.text(choice, 146 + 70 * at, 296);
    });
    field(pdf, [72, 318, 12, 12], 'paid', { FT: 'Btn', AS: 'On' });
    field(pdf, [72, 342, 12, 12], 'late', { FT: 'Btn' });
    pdf.text('Dues paid', 88, 320).text('Arrived late', 88, 344);
    field(pdf, [72, 600, 200, 16], 'f7', { FT: 'Tx', TU: text('Witness'), V: text('Per Ness') });
  }

  it.each([0, 90])(
    'gives each entry and tick beside its label, on a cropped page turned by %d degrees',
    async (Rotate) => {
      const document = await readPage((pdf) =>
        form(Object.assign(pdf.page.dictionary.data, { Rotate, CropBox: [40, 100, 500, 800] }) && pdf),
      );
      expect(textOf(document).replace(/\s+/g, ' ')).toBe(
        'Name: Ida Holm Port: Skarvik Cargo: Fish, Rope Code: Insured? ☐ Yes ☒ No ☒ Dues paid ☐ Arrived late Witness: Per Ness',
      );
      expect(textOf(document)).toContain('☒ Dues paid\n☐ Arrived late');
    },
  );

  it('keeps its ticks once they are mere drawings, or letters of a symbol font', async () => {
    const document = await readPage((pdf) => {
      pdf
        .rect(72, 198, 11, 11)
        .stroke()
        .moveTo(73, 199)
        .lineTo(82, 208)
        .moveTo(82, 199)
        .lineTo(73, 208)
        .stroke();
      pdf.rect(72, 218, 11, 11).stroke().circle(77, 243, 6).stroke().circle(77, 243, 2).fill();
      pdf.rect(72, 258, 11, 11).fillAndStroke('navy', 'black').fillColor('black');
      ['Paid', 'Late', 'By sea', 'A key', 'Checked'].forEach((label, row) =>
        pdf.text(label, 90, 200 + 20 * row),
      );
      pdf.font('ZapfDingbats').text('4', 72, 280);
    });
    expect(textOf(document).split(/\s+/).join(' ')).toBe('☒ Paid ☐ Late ☒ By sea A key ✔ Checked');
  });

  it('gives the data of a form that only a viewer can lay out', async () => {
    const { children } = await readPage((pdf) => {
      const data =
        '<xfa:datasets><xfa:data><form><Payee>Ida &amp; Per</Payee></form></xfa:data></xfa:datasets>';
      Object.assign(pdf.text('Please wait', 72, 200)._root.data, { NeedsRendering: true });
      const XFA = stream(pdf, data);
      Object.assign(pdf.initForm()._root.data.AcroForm.data, { XFA });
    });
    expect(children.map(({ bytes }) => Buffer.from(bytes).toString())).toEqual(['Payee: Ida & Per']);
  });
});

describe('annotations', () => {
  it('keep their author, their date and the words that they mark', async () => {
    const { passages, boxes, children, warnings } = await readPage((pdf) => {
      pdf.text('The fee is', 72, 200).text('40,000', 124, 200).text('in cash.', 162, 200);
      const [by, fee] = [{ T: text('Oda Lund'), M: text('D:20240501120000Z') }, [123, 197, 36, 14]];
      const QuadPoints = [123, 645, 159, 645, 123, 631, 159, 631];
      annotate(pdf, fee, { Subtype: 'Highlight', QuadPoints, Contents: text('It was 55,000'), ...by });
      annotate(pdf, [161, 197, 45, 14], { Subtype: 'StrikeOut', ...by });
      annotate(pdf, [400, 200, 20, 20], { Subtype: 'Text', RC: text('<body><p>Ask</p><p>Per</p></body>') });
      annotate(pdf, [72, 300, 200, 16], {
        Subtype: 'FreeText',
        Contents: text('Seen'),
        AP: appearance(pdf, 'Seen'),
      });
      annotate(pdf, [72, 400, 200, 16], { Subtype: 'FreeText', Contents: text('Never drawn') });
      annotate(pdf, [72, 500, 200, 16], { Subtype: 'Stamp', Name: 'NotApproved' });
      annotate(pdf, [72, 600, 50, 50], { Subtype: 'Ink', InkList: [[72, 200, 100, 240]] });
      pdf.fileAnnotation(400, 600, 20, 20, { src: Buffer.from('Gate open'), name: 'log.txt' });
    });
    expect(passages.map((passage) => passage.text.replace(/\s+/g, ' '))).toEqual([
      'The fee is 40,000 in cash. Seen',
      'Comment by Oda Lund on “40,000”: It was 55,000',
      'Struck out by Oda Lund: “in cash.”',
      'Comment: Ask Per',
      'Text box: Never drawn',
      'Stamp: Not Approved',
    ]);
    expect(passages[1]).toMatchObject({ source: 'Oda Lund', date: '2024-05-01' });
    expect(boxes[1][0][0] * 595).toBeCloseTo(123, 0);
    expect(children.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()])).toEqual([
      ['a.pdf/log.txt', 'Gate open'],
    ]);
    expect(warnings).toEqual(['Marks that were drawn by hand were not read: page 1.']);
  });
});

describe('a cropped page', () => {
  it.each([0, 90, 180])(
    'gives nothing from outside it, and says so, when turned by %d degrees',
    async (Rotate) => {
      const document = await readPage((pdf) => {
        pdf.text('On the left.', 72, 200).text('On the right.', 372, 200);
        annotate(pdf, [372, 300, 200, 16], { Subtype: 'FreeText', AP: appearance(pdf, 'Seen') });
        Object.assign(pdf.page.dictionary.data, { Rotate, CropBox: [298, 0, 595, 842] });
      });
      expect(textOf(document).replace(/\s+/g, ' ')).toBe('On the right. Seen');
      expect(document.warnings).toEqual(['Text that lies outside the page was left out: page 1.']);
    },
  );
});
