import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describePlace } from '@trails/contracts';
import { compoundFile, paragraph, read, texts, wordFile, wordTable } from '../testing/files';
import { amended, relations, withWordParts } from '../testing/office';

const run = (text: string, look = '') => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
const p = (...inner: string[]) => `<w:p>${inner.join('')}</w:p>`;
const step = (type: string, data = '') =>
  `<w:r><w:fldChar w:fldCharType="${type}"><w:ffData>${data}</w:ffData></w:fldChar></w:r>`;
const field = (code: string, result: string, data = '') =>
  `${step('begin', data)}<w:r><w:instrText>${code}</w:instrText></w:r>${step('separate')}${result}${step('end')}`;
const deleted = (text: string) =>
  `<w:del w:author="Per Ek"><w:r><w:delText>${text}</w:delText></w:r></w:del>`;
const cited = ({ passages }) => passages.map(({ locator, text }) => [describePlace(locator), text]);

describe('a Word file', () => {
  const box = `<w:txbxContent>${paragraph('Boxed')}</w:txbxContent>`;
  it.each([
    ['a simple field', `<w:fldSimple w:instr="DATE">${run('4 March')}</w:fldSimple>`, '4 March'],
    [
      'a field in a field',
      field('IF ', '').replace('<w:r><w:fldChar w:fldCharType="separate"', `${field('REF a', run('x'))}$&`) +
        field('REF b', run('Ness')),
      'Ness',
    ],
    ['a tick', field('FORMCHECKBOX', '', '<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox>'), '☒'],
    [
      'an empty box',
      `<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="0"/></w14:checkbox></w:sdtPr></w:sdt>`,
      '☐',
    ],
    ['a tick in a symbol font', '<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>', '☑'],
    [
      'a drop-down',
      field(
        'FORMDROPDOWN',
        '',
        '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Wage"/><w:listEntry w:val="Gift"/></w:ddList>',
      ),
      'Gift',
    ],
    [
      'a prompt',
      `<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>${run('Your name')}</w:sdtContent></w:sdt>`,
      '[not filled in: Your name]',
    ],
    [
      'ruby',
      `<w:r><w:ruby><w:rt>${run('みなと')}</w:rt><w:rubyBase>${run('港')}</w:rubyBase></w:ruby></w:r>${run('町')}`,
      '港町 [港: みなと]',
    ],
    ['a deletion', run('Pay ') + deleted('twice ') + run('now.'), 'Pay [deleted by Per Ek: twice] now.'],
    [
      'a changed digit',
      `${run('Pay 1')}${deleted('2')}<w:ins>${run('5')}</w:ins>${run('0.')}`,
      'Pay [deleted by Per Ek: 120] 150.',
    ],
    ['hidden text', run('Shown') + run('not', '<w:vanish/>'), 'Shown [hidden: not]'],
    [
      'a fraction',
      '<m:oMath><m:f><m:num><m:t>1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f></m:oMath>',
      '1/2',
    ],
    [
      'a text box, once',
      `${run('Body')}<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`,
      'Body\n\nBoxed',
    ],
  ])('shows %s', async (_, xml, text) => {
    expect(await texts('a.docx', wordFile(p(xml)))).toEqual([text]);
  });

  it('numbers clauses through levels, styles and restarts', async () => {
    const level = (at, format, text, start = 1) =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const list = (id, at) => `<w:numPr><w:ilvl w:val="${at}"/><w:numId w:val="${id}"/></w:numPr>`;
    const item = (at, id = 1) => p(`<w:pPr>${list(id, at)}</w:pPr>`, run('x'));
    const file = withWordParts(
      wordFile(
        item(0),
        item(1),
        item(2),
        item(2),
        paragraph('x', 'Clause'),
        item(2),
        item(0),
        item(1),
        item(0, 2),
      ),
      {
        'styles/styles.xml': `<w:styles><w:style w:styleId="Clause"><w:pPr>${list(1, 1)}</w:pPr></w:style></w:styles>`,
        'numbering/numbering.xml': `<w:numbering>
        <w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.', 7)}${level(1, 'decimal', '%1.%2')}${level(2, 'lowerRoman', '(%3)')}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
        <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
      </w:numbering>`,
      },
    );
    expect((await read('a.docx', file)).text.split(/ x\n?/).join(' ').trim()).toBe(
      '7. 7.1 (i) (ii) 7.2 (i) 8. 8.1 1.',
    );
  });

  it('cites by heading and paragraph, with notes, comments, headers and footers apart', async () => {
    const long = 'The crane was inspected and found to be in working order. '.repeat(4).trim();
    const remarked = p(
      '<w:commentRangeStart w:id="0"/>',
      run('Two sailed.'),
      '<w:commentRangeEnd w:id="0"/>',
      '<w:r><w:commentReference w:id="0"/><w:footnoteReference w:id="5"/></w:r>',
    );
    const file = withWordParts(wordFile(paragraph('Crew', 'Heading1'), paragraph(long), p(), remarked), {
      'footnotes/notes.xml': `<w:footnotes><w:footnote w:id="5">${paragraph('Or three.')}</w:footnote></w:footnotes>`,
      'comments/comments.xml': `<w:comments><w:comment w:id="0" w:author="Per Ek" w:date="2024-03-14T09:00:00Z">${paragraph('Check.')}</w:comment></w:comments>`,
      'header/header1.xml': `<w:hdr>${paragraph('Ness Freight')}</w:hdr>`,
      'header/header2.xml': `<w:hdr>${paragraph('Ness Freight')}</w:hdr>`,
      'footer/footer1.xml': `<w:ftr>${p(run('Page '), field('PAGE', run('1')))}</w:ftr>`,
    });
    const document = await read('a.docx', file);
    expect(cited(document)).toEqual([
      ['under “Crew”, paragraph 1', `Crew\n\n${long}`],
      ['under “Crew”, paragraph 2', 'Two sailed.[1]'],
      ['under “Crew”, paragraph 2, comment', 'Comment by Per Ek on “Two sailed.”: Check.'],
      ['under “Crew”, paragraph 2, footnote 1', 'Or three.'],
      ['header', 'Ness Freight'],
    ]);
    expect(document.passages[2]).toMatchObject({ source: 'Per Ek', date: '2024-03-14T09:00:00' });
  });

  it('reads a table inside a table', async () => {
    const inner = wordTable([
      ['Name', 'Town'],
      ['Ida', 'Ness'],
    ]);
    const outer = `<w:tbl><w:tr><w:tc>${paragraph('Crew')}</w:tc><w:tc>${inner}</w:tc></w:tr></w:tbl>`;
    expect(await texts('a.docx', wordFile(outer))).toEqual(['Crew', 'Name: Ida; Town: Ness']);
  });

  it('brings embedded files and chunks, and warns of what it cannot read', async () => {
    const object = (id) =>
      p(`<w:r><w:object><v:imagedata r:id="icon.emf"/><o:OLEObject r:id="${id}"/></w:object></w:r>`);
    const dropped = Buffer.from(
      '\0\0\0\0\x02\0note.txt\0C:\\note.txt\0\0\0\x03\0\x01\0\0\0\0\x05\0\0\0Hello',
      'latin1',
    );
    const drawn = p('<w:r><w:drawing><a:blip r:embed="plan.emf"/></w:drawing></w:r>');
    const file = withWordParts(
      wordFile(object('a.bin'), object('b.bin'), '<w:altChunk r:id="chunk.html"/>', drawn),
      {
        'oleObject/a.bin': compoundFile({ '\x01Ole10Native': dropped }),
        'oleObject/b.bin': compoundFile({ VisioDocument: Buffer.alloc(9) }),
        'aFChunk/chunk.html': '<p>Chunk',
        'image/icon.emf': Buffer.alloc(20_000),
        'image/plan.emf': Buffer.alloc(20_000),
      },
    );
    const { children, warnings } = await read('a.docx', file);
    expect(children.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()])).toEqual([
      ['a.docx/note.txt', 'Hello'],
      ['a.docx/chunk.html', '<p>Chunk'],
    ]);
    expect(warnings).toEqual([expect.stringContaining('"b.bin"'), expect.stringContaining('.emf')]);
  });

  it("keeps a link's address, and warns of a part that is missing", async () => {
    const file = amended(wordFile(p(`<w:hyperlink r:id="a">${run('Pay here')}</w:hyperlink>`)), {
      'word/_rels/document.xml.rels': relations({
        a: ['hyperlink', 'https://example.com/pay'],
        b: ['header', 'gone.xml'],
      }),
    });
    expect(await read('a.docx', file)).toMatchObject({
      text: 'Pay here [link: https://example.com/pay]',
      warnings: [expect.stringContaining('word/gone.xml')],
    });
  });

  it('refuses a body that is cut short', async () => {
    const file = amended(wordFile(paragraph('One'), paragraph('Two')), {
      'word/document.xml': (xml) => xml.slice(0, -50),
    });
    await expect(read('a.docx', file)).rejects.toThrow(/cut short/);
  });

  it('reads as much from the format of Word 97', async () => {
    // Saved by LibreOffice 7.4.
    const file = readFileSync(join(__dirname, '../testing/contract.doc'));
    expect(cited(await read('a.doc', file))).toEqual([
      [
        'under “Contract”, paragraph 1',
        'Contract\n\nMüller pays Пирс 桐山 twenty crates\n\nPay within [deleted by Per Ek: 10] 15 days. [hidden: secret]\n\n' +
          '☒ Exposed; funds: Gift\n\n1. First\n2. Second\nBullet',
      ],
      ['under “Directors”', 'Directors'],
      ['under “Directors”, table 1, row 2', 'Company: Tern Ltd; Director: Ida Holm; Since: 2019'],
      ['under “Directors”, table 1, row 3', 'Company: Tern Ltd; Director: Ann Roe; Since: 2021'],
      ['under “Directors”, paragraph 1', 'Between\n\nOuter'],
      ['under “Directors”, table 3, row 2', 'Name: Ida; Town: Ness'],
      ['under “Contract”, paragraph 1, comment', 'Comment by Per Ek: Check the count'],
      ['header', 'Ness Freight'],
      ['footer', 'Ref NF-12'],
    ]);
  });
});
