import { read, texts, workbookFile } from '../testing/files';

describe('CSV', () => {
  const rows = ['Name: Ida Holm; Paid: 12,50', 'Name: Per Ek; Paid: 7'];

  it.each([
    ['commas', 'Name,Paid\nIda Holm,"12,50"\nPer Ek,7\n'],
    ['semicolons', 'Name;Paid\r\nIda Holm;12,50\r\nPer Ek;7\r\n'],
    ['tabs', 'Name\tPaid\nIda Holm\t12,50\nPer Ek\t7'],
    ["Excel's delimiter line", 'sep=|\nName|Paid\nIda Holm|12,50\nPer Ek|7'],
    ['empty rows and columns', '\n;Name;Paid;\n;;;\n; Ida Holm ;12,50;\n\n;Per Ek;7;\n'],
    ['a repeated header', 'Name;Paid\nIda Holm;12,50\nName;Paid\nPer Ek;7'],
    ['a Markdown fence', '```csv\nName;Paid\nIda Holm;12,50\nPer Ek;7\n```\n'],
  ])('reads %s', async (_, content) => {
    expect(await texts('a.csv', content)).toEqual(rows);
  });

  it('finds the header below a title, and numbers rows as a spreadsheet does', async () => {
    const { passages } = await read('a.csv', 'Payments\n\nName;Paid\n"Ida\nHolm";12,50\nPer Ek;7');
    expect(passages.map(({ text, locator }) => [locator.row, text])).toEqual([
      [1, 'Payments'],
      [4, rows[0]],
      [5, rows[1]],
    ]);
    expect(passages[2].fields).toEqual([
      ['Name', 'Per Ek'],
      ['Paid', '7'],
    ]);
  });

  it.each([
    ['units', 'Item,Mass\n,kg\nCrate,12', 'Item: Crate; Mass (kg): 12'],
    ['a second row', 'Port,Cargo,\nName,In,Out\nNess,1,2', 'Port Name: Ness; Cargo In: 1; Cargo Out: 2'],
    ['no header', '2024-03-14,Ness,12\n', '2024-03-14; Ness; 12'],
  ])('names the columns of a table with %s', async (_, content, text) => {
    expect(await texts('a.csv', content)).toEqual([text]);
  });

  it.each([
    [
      ['1/6/2014 8:39', '1/13/2014'],
      ['2014-01-06T08:39:00', '2014-01-13'],
    ],
    [
      ['1/6/2014', '13/6/2014'],
      ['2014-06-01', '2014-06-13'],
    ],
    [
      ['45365', '20240315'],
      ['2024-03-14', '2024-03-15'],
    ],
  ])('dates the rows %j', async (values, dates) => {
    const content = `BirthDate,Date\n${values.map((value) => `1980-01-01,${value}`).join('\n')}`;
    expect((await read('a.csv', content)).passages.map(({ date }) => date)).toEqual(dates);
  });

  it('warns of a date that could be read both ways, and does not guess', async () => {
    const { passages, warnings } = await read('a.csv', 'Date,Event\n01/02/2024,Gate opened');
    expect(passages[0].date).toBeUndefined();
    expect(warnings).toEqual([expect.stringContaining('"01/02/2024" in "Date"')]);
  });

  it.each([
    ['"Big" Jim,Ness', '"Big" Jim', 0],
    ['"Said "no", and left",Ness', 'Said "no", and left', 0],
    ['Pipe 5" wide,Ness', 'Pipe 5" wide', 0],
    ['"Jim,Ness', '"Jim', 1],
  ])('keeps the loose quotation mark of %s within its cell', async (line, name, warningCount) => {
    const { passages, warnings } = await read('a.csv', `Name,Town\n${line}\nOda,"Holt, North"\n`);
    expect(passages.map(({ text }) => text)).toEqual([
      `Name: ${name}; Town: Ness`,
      'Name: Oda; Town: Holt, North',
    ]);
    expect(warnings).toHaveLength(warningCount);
  });
});

describe('xlsx', () => {
  it('reads every sheet, with its own row numbers', async () => {
    const file = workbookFile({
      Staff: [[], [null, 'Name', 'Share'], [], [null, 'Ida Holm', 0.1 + 0.2]],
      Empty: [],
      Log: [
        ['Date', 'Event'],
        [new Date('2024-03-14'), 'Gate opened'],
      ],
    });
    expect((await read('a.xlsx', file)).passages).toMatchObject([
      { text: 'Name: Ida Holm; Share: 0.3', locator: { sheet: 'Staff', sheetNumber: 1, row: 4 } },
      { text: 'Date: 2024-03-14; Event: Gate opened', date: '2024-03-14', locator: { sheet: 'Log', row: 2 } },
    ]);
  });
});
