import fc from 'fast-check';
import { read, texts } from '../testing/files';

const STAFF = 'Name,Employer,Town\nIda Holm,Ness Freight,Ness\nPer Ek,Tern Marine,Holt\n';
const STAFF_ROWS = [
  'Name: Ida Holm; Employer: Ness Freight; Town: Ness',
  'Name: Per Ek; Employer: Tern Marine; Town: Holt',
];

describe('a table', () => {
  it.each([
    [
      'labels and values',
      'Full name,Ida Holm\nEmployer,Ness Freight\nHome town,Ness',
      ['Full name: Ida Holm; Employer: Ness Freight; Home town: Ness'],
    ],
    [
      'labels with colons',
      'Skipper:,Ida Holm\nBerth:,12\nDraught:,4',
      ['Skipper: Ida Holm; Berth: 12; Draught: 4'],
    ],
    [
      'two pairs in a row',
      'Name,Ida Holm,Born,1980\nTown,Ness,Phone,555 0101',
      ['Name: Ida Holm; Born: 1980; Town: Ness; Phone: 555 0101'],
    ],
    [
      'one form after another',
      'Name,Ida Holm\nTown,Ness\nName,Per Ek\nTown,Holt',
      ['Name: Ida Holm; Town: Ness', 'Name: Per Ek; Town: Holt'],
    ],
    [
      'a value that could be a label',
      'Position,Owner\nName,Ida Holm\nTown,Ness',
      ['Position; Owner', 'Name; Ida Holm', 'Town; Ness'],
    ],
    [
      'labels that nothing marks',
      'Skipper,Ida Holm\nBerth,12\nDraught,4',
      ['Skipper; Ida Holm', 'Berth; 12', 'Draught; 4'],
    ],
    [
      'a header above labels',
      'Item,Amount\nFee,12\nTax,3',
      ['Item: Fee; Amount: 12', 'Item: Tax; Amount: 3'],
    ],
    [
      'a header above names of fields',
      'Field,Description\nName,as it was signed\nTown,the home town',
      ['Field: Name; Description: as it was signed', 'Field: Town; Description: the home town'],
    ],
    [
      'records that run downwards',
      'Name,Ida Holm,Per Ek\nTown,Ness,Holt\nRole,Clerk,Pilot',
      ['Name; Ida Holm; Per Ek', 'Town; Ness; Holt', 'Role; Clerk; Pilot'],
    ],
    [
      'no header',
      'Ida Holm,Tern Company,Cape Town\nPer Ek,Ness Freight,Holt',
      ['Ida Holm; Tern Company; Cape Town', 'Per Ek; Ness Freight; Holt'],
    ],
    [
      'two rows of header, apart from the rest',
      'Port,Cargo,\nName,In,Out\n\nNess,1,2',
      ['Port Name: Ness; Cargo In: 1; Cargo Out: 2'],
    ],
    [
      'no header, and a value missing',
      'Ida Holm,unknown,Ness\nPer Ek,1980-01-02,Holt',
      ['Ida Holm; unknown; Ness', 'Per Ek; 1980-01-02; Holt'],
    ],
    [
      'no header, and capitals',
      'NKV,OSL,Ida Holm\nTern,Holt,Per Ek',
      ['NKV; OSL; Ida Holm', 'Tern; Holt; Per Ek'],
    ],
    [
      'one known label',
      'Vessel,Grey Tern\nMaster,Ida Holm\nTonnage,400',
      ['Vessel; Grey Tern', 'Master; Ida Holm', 'Tonnage; 400'],
    ],
    ['no header, and codes', 'Ida Holm,KV 4410\nPer Ek,KV 9921', ['Ida Holm; KV 4410', 'Per Ek; KV 9921']],
    ['no header, and years', 'Ida Holm,2019\nPer Ek,2021', ['Ida Holm; 2019', 'Per Ek; 2021']],
    [
      'unusual names above figures',
      'Trawler,Haul\nTern,12\nSkua,7',
      ['Trawler: Tern; Haul: 12', 'Trawler: Skua; Haul: 7'],
    ],
    [
      'an empty header cell',
      'Name,,Town\nIda Holm,left,Ness\nPer Ek,retired,Holt',
      ['Name: Ida Holm; left; Town: Ness', 'Name: Per Ek; retired; Town: Holt'],
    ],
    [
      'an empty corner',
      ',2023,2024\nSales,5,6\nWages,2,3',
      ['Sales; 2023: 5; 2024: 6', 'Wages; 2023: 2; 2024: 3'],
    ],
    [
      'a second table',
      `${STAFF}\nVehicles\nPlate,Colour,Keeper\nKV 4410,Green,Oda Lind`,
      [...STAFF_ROWS, 'Vehicles', 'Plate: KV 4410; Colour: Green; Keeper: Oda Lind'],
    ],
    [
      'a second table right below',
      `${STAFF}Plate,Colour,Keeper\nKV 4410,Green,Oda Lind`,
      [...STAFF_ROWS, 'Plate: KV 4410; Colour: Green; Keeper: Oda Lind'],
    ],
    [
      'a second table in doubt',
      `${STAFF}\nBoats\nHull,Paint,Skipper\nTern,Green,Oda Lind`,
      [...STAFF_ROWS, 'Boats', 'Hull; Paint; Skipper', 'Tern; Green; Oda Lind'],
    ],
    [
      'a second table of other things',
      `${STAFF}\n12,2024-03-14,7\n13,2024-03-15,9`,
      [...STAFF_ROWS, '12; 2024-03-14; 7', '13; 2024-03-15; 9'],
    ],
    [
      'an empty row inside',
      `${STAFF}\nOda Lind,Skua Ltd,Vik\nAnn Roe,Auk Ltd,Sund`,
      [
        ...STAFF_ROWS,
        'Name: Oda Lind; Employer: Skua Ltd; Town: Vik',
        'Name: Ann Roe; Employer: Auk Ltd; Town: Sund',
      ],
    ],
    [
      'a form above it',
      `Account,4471\nHolder,Oda Lind\n\n${STAFF}`,
      ['Account: 4471; Holder: Oda Lind', ...STAFF_ROWS],
    ],
    ['a note below it', `${STAFF}\nChecked in May`, [...STAFF_ROWS, 'Checked in May']],
    [
      'a table beside it',
      'Name,Town,,Plate,Colour\nIda Holm,Ness,,KV 4410,Green\nPer Ek,Holt,,,',
      ['Name: Ida Holm; Town: Ness', 'Name: Per Ek; Town: Holt', 'Plate: KV 4410; Colour: Green'],
    ],
  ])('is read with %s', async (_, content, expected) => {
    expect(await texts('a.csv', content)).toEqual(expected);
  });

  it('takes the word of a format that marks its header or its labels', async () => {
    const table = '<table><tr><th>Hull<th>Paint<tr><td>Tern<td>Green</table>';
    expect(await texts('a.html', table)).toEqual(['Hull: Tern; Paint: Green']);
    const styled = '<table><tr><th>Full name<th>Ida Holm<tr><td>Employer<td>Tern</table>';
    expect(await texts('a.html', styled)).toEqual(['Full name: Ida Holm; Employer: Tern']);
    const form = '<table><tr><th>Hull<td>Tern<tr><th>Paint<td>Green</table>';
    expect(await texts('a.html', form)).toEqual(['Hull: Tern; Paint: Green']);
  });

  it('loses no cell, whatever its layout', async () => {
    const cell = fc.constantFrom('Name', 'Town', 'Date:', 'Ida Holm', 'Tern', '12', '2024', 'KV 4410', 'kg');
    const grids = fc.integer({ min: 1, max: 5 }).chain((width) => {
      const row = fc.oneof(
        { arbitrary: fc.array(cell, { minLength: width, maxLength: width }), weight: 4 },
        fc.constant([]),
      );
      return fc.array(row, { maxLength: 9 });
    });
    const property = fc.asyncProperty(grids, async (grid) => {
      const { text } = await read('a.csv', `sep=,\n${grid.map((row) => row.join()).join('\n')}\n\nEnd`);
      for (const value of grid.flat()) expect(text).toContain(value.replace(':', ''));
    });
    await fc.assert(property, { seed: 3, numRuns: 200 });
  });
});

describe('a long record', () => {
  const story = Array.from({ length: 400 }, (_, at) => `Crate ${at} came ashore at dawn.`).join(' ');

  it('is cut into parts that keep its key, line and date', async () => {
    const lines = [
      { _id: 'short', text: story.slice(0, 4000) },
      { _id: 'long', title: 'Log', date: '2024-03-14', text: story },
    ];
    const { text, passages } = await read('a.jsonl', lines.map((line) => JSON.stringify(line)).join('\n'));
    const [short, ...parts] = passages;
    expect(short.text).toBe(lines[0].text);
    expect(parts.map((part) => part.text).join(' ')).toBe(story);
    for (const part of parts) {
      expect(part).toMatchObject({ key: 'long', title: 'Log', date: '2024-03-14', locator: { line: 2 } });
      expect(part.text).toBe(text.slice(part.locator.start, part.locator.end));
      expect(part.text.length).toBeLessThanOrEqual(900);
    }
  });

  it('indexes each part of a cell under its column, and titles it by its row', async () => {
    const { passages } = await read('a.csv', `Name,Statement,Town\nIda Holm,${story},Ness`);
    const fields = passages.flatMap((part) => part.fields!);
    expect(
      fields
        .slice(1, -1)
        .map(([, value]) => value)
        .join(' '),
    ).toBe(story);
    expect([...new Set(fields.map(([name]) => name))]).toEqual(['Name', 'Statement', 'Town']);
    expect(passages[5]).toMatchObject({ title: 'Name: Ida Holm; Town: Ness', locator: { row: 2 } });
  });
});
