import fc from 'fast-check';
import { buildSegment, tablesOf, withoutPause } from '..';

function tablesFrom(...sections: [string[], string[][]][]) {
  const passages = sections.flatMap(([names, rows]) =>
    rows.map((cells) => {
      const fields = cells.map((cell, at): [string, string] => [names[at], cell]).filter(([, cell]) => cell);
      return { text: fields.map(([name, cell]) => (name ? `${name}: ${cell}` : cell)).join('; '), fields };
    }),
  );
  const segment = buildSegment({
    id: 'doc',
    passages: passages.map((each, row) => ({ ...each, locator: { row } })),
  });
  return withoutPause(tablesOf(segment)).map((table) => [
    table.columnNames,
    Array.from({ length: table.rowCount }, (_, row) =>
      table.columnNames.map((_, column) => table.cell(row, column)),
    ),
  ]);
}

it('gives back every cell under its column, whatever is empty or looks like a separator', () => {
  const names = ['Key', 'Name', 'NameAtBirth', 'Sum: net', 'Note'];
  const cell = fc.constantFrom(
    '',
    '',
    'Orla Quill',
    '1,250.00',
    'a; b',
    'Re: van',
    'x; Key: y',
    '☒',
    '东京 港',
  );
  const row = fc.array(cell, { minLength: 4, maxLength: 4 }).map((cells) => ['k', ...cells]);
  fc.assert(
    fc.property(fc.array(row, { maxLength: 6 }), (some) => {
      const rows = [['k', '', '', '', ''], ...some, names];
      expect(tablesFrom([names, rows])).toEqual([[names, rows]]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('parts two tables of one sheet, and numbers columns that have no header', () => {
  const sections: [string[], string[][]][] = [
    [['Name', 'Post'], [['Bo', 'guard']]],
    [
      ['Van', 'Plate'],
      [
        ['One', 'X1'],
        ['Two', 'X2'],
      ],
    ],
  ];
  expect(
    tablesFrom(...sections, [
      ['', ''],
      [
        ['a', 'b'],
        ['c', 'd'],
      ],
    ]),
  ).toEqual([
    ...sections,
    [
      ['Column 1', 'Column 2'],
      [
        ['a', 'b'],
        ['c', 'd'],
      ],
    ],
  ]);
});

it('does not widen a table for a row of loose cells below it', () => {
  const tables = tablesFrom([['', 'Sales'], [['North', '12']]], [['', '', ''], [['a', 'b', 'c']]]);
  expect(tables.map(([names]) => names.length)).toEqual([2, 3]);
});
