import { utils, write, type BookType } from '@e965/xlsx';
import { describePlace } from '@trails/contracts';
import { read, texts, workbookFile } from '../testing/files';
import { amended, relations } from '../testing/office';

function workbook(bookType: BookType, rows: unknown[][], sheet = {}, settings = {}) {
  const book = utils.book_new();
  utils.book_append_sheet(book, Object.assign(utils.aoa_to_sheet(rows), sheet), 'Pay');
  return write({ ...book, Workbook: settings }, { bookType, type: 'buffer' });
}

describe.each(['xlsx', 'xls', 'xlsb'] as const)('a workbook in %s', (type) => {
  it.each([
    [45129, '0000000000', '0000045129'],
    [1200, '#,##0.00 [$€-407]', '1,200.00 €'],
    [0.155, '0.0%', '15.5%'],
    [30.5 / 24, '[h]:mm', '30:30'],
    [0.75, 'hh:mm', '18:00'],
    [45365.5, 'dd/mm/yy', '2024-03-14 12:00:00'],
    [7, ';;;', '7'],
    [123456789012345, 'General', '123456789012345'],
  ])('shows %d in the format %s', async (v, z, shown) => {
    expect(await texts('a', workbook(type, [['Value'], [{ t: 'n', v, z }]]))).toEqual([`Value: ${shown}`]);
  });

  it('repeats a merged cell in each of its rows', async () => {
    const rows = [
      ['Company', 'Director'],
      ['Tern Ltd', 'Ida Holm'],
      [null, 'Per Ek'],
    ];
    expect(await texts('a', workbook(type, rows, { '!merges': [utils.decode_range('A2:A3')] }))).toEqual([
      'Company: Tern Ltd; Director: Ida Holm',
      'Company: Tern Ltd; Director: Per Ek',
    ]);
  });

  it('counts dates from 1904 where it says so, and marks a hidden sheet', async () => {
    const settings = { WBProps: { date1904: true }, Sheets: [{ Hidden: 1 }] };
    const { passages, warnings } = await read(
      'a',
      workbook(type, [['Date'], [{ t: 'n', v: 43903, z: 'm/d/yy' }]], {}, settings),
    );
    expect([passages[0].date, describePlace(passages[0].locator)]).toEqual([
      '2024-03-14',
      'sheet Pay, row 2, hidden',
    ]);
    expect(warnings).toEqual([expect.stringContaining('"Pay" is hidden')]);
  });

  it('keeps a note with its author and its row', async () => {
    const noted = { t: 'n', v: 12, c: [{ a: 'Per Ek', t: 'Per Ek:\nIn cash' }] };
    expect(
      (
        await read(
          'a',
          workbook(type, [
            ['Name', 'Paid'],
            ['Ida', noted],
          ]),
        )
      ).passages[1],
    ).toMatchObject({
      text: 'Comment by Per Ek on “Ida; 12”: In cash',
      locator: { row: 2, part: 'comment' },
    });
  });
});

describe('a workbook', () => {
  const SHEET = 'xl/worksheets/sheet0.xml';
  const boats = workbookFile({
    Boats: [
      ['Hull', 'Paint'],
      ['Tern', 'Green'],
    ],
  });

  it('gives a formula with no stored value as it was typed, and warns of it', async () => {
    const file = amended(
      workbookFile({
        Pay: [
          ['Net', 'Gross'],
          [5, 6],
        ],
      }),
      { [SHEET]: (xml) => xml.replace('<v>6</v>', '<f>A2*1.2</f>') },
    );
    expect(await read('a.xlsx', file)).toMatchObject({
      text: 'Net: 5; Gross: =A2*1.2',
      warnings: [expect.stringContaining('formulas')],
    });
  });

  it('warns of a sheet that is cut short', async () => {
    const file = amended(workbookFile({ Cut: [['One'], ['Two']], Whole: [['Three']] }), {
      [SHEET]: (xml) => xml.slice(0, -40),
    });
    expect((await read('a.xlsx', file)).warnings).toEqual([expect.stringContaining('"Cut" is cut short')]);
  });

  it('takes a filtered row for the header', async () => {
    expect(await texts('a.xlsx', boats)).toEqual(['Hull; Paint', 'Tern; Green']);
    const filtered = amended(boats, {
      [SHEET]: (xml) => xml.replace('</sheetData>', '$&<autoFilter ref="A1:B2"/>'),
    });
    expect(await texts('a.xlsx', filtered)).toEqual(['Hull: Tern; Paint: Green']);
  });

  it('reads text boxes, headers and embedded files', async () => {
    const file = amended(boats, {
      [SHEET]: (xml) =>
        xml.replace(
          '</sheetData>',
          '$&<headerFooter><oddHeader>&amp;C&amp;BDraft</oddHeader><oddFooter>Page &amp;P</oddFooter></headerFooter>',
        ),
      'xl/worksheets/_rels/sheet0.xml.rels': relations({
        a: ['drawing', '../drawing.xml'],
        b: ['package', '../memo.txt'],
      }),
      'xl/drawing.xml':
        '<xdr:wsDr><xdr:sp><xdr:txBody><a:p><a:r><a:t>Sold in May</a:t></a:r></a:p></xdr:txBody></xdr:sp></xdr:wsDr>',
      'xl/memo.txt': 'Memo',
    });
    const { passages, children } = await read('a.xlsx', file);
    expect(passages.slice(2).map(({ locator, text }) => [locator.part, text])).toEqual([
      ['text box', 'Sold in May'],
      ['header', 'Draft'],
    ]);
    expect(children).toMatchObject([{ name: 'a.xlsx/memo.txt' }]);
  });

  it("reads Excel 2003's XML under the name .xls", async () => {
    expect(
      await texts(
        'a.xls',
        workbook('xlml', [
          ['Name', 'Paid'],
          ['Ida', 12],
        ]),
      ),
    ).toEqual(['Name: Ida; Paid: 12']);
  });
});

it('warns of the drawings in a binary workbook, and only if it has some', async () => {
  const plain = workbook('xlsb', [['Name'], ['Orla Quill']]);
  const drawn = amended(plain, { 'xl/drawings/drawing1.xml': '<wsDr/>' });
  expect((await read('a.xlsb', plain)).warnings).toEqual([]);
  expect((await read('a.xlsb', drawn)).warnings).toEqual([expect.stringContaining('text boxes')]);
});
