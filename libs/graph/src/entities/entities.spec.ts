import fc from 'fast-check';
import {
  buildGraph,
  buildSegment,
  findDuplicates,
  GraphBuilder,
  prepareEdit,
  readEntities,
  withoutPause,
} from '..';

const prose = (text) => ({ text, locator: { start: 0 } });
const row = (cells) => ({
  text: Object.entries(cells)
    .map((cell) => cell.join(': '))
    .join('; '),
  fields: Object.entries(cells),
  locator: { row: 1 },
});
const segmentOf = (passages, at) =>
  buildSegment({
    id: `d${at}`,
    passages: [passages].flat().map((each) => (typeof each === 'string' ? prose(each) : each)),
  });
const read = (documents, edits = []) =>
  withoutPause(readEntities(buildGraph(documents.map(segmentOf), edits.map(prepareEdit))));
const typed = (...documents) =>
  Object.fromEntries(
    read(documents)
      .all.filter(({ type }) => type !== 'other')
      .map(({ label, type }) => [label, type]),
  );

test.each([
  ['It was signed by Dr Varnholt on Monday.', { Varnholt: 'person' }],
  ['Yesterday Ines Harrow met Orsk Tavenir Saturday.', { 'Ines Harrow': 'person', 'Orsk Tavenir': 'person' }],
  [
    'Brandt Haulage Ltd wrote to the University of Tessaly.',
    { 'Brandt Haulage Ltd': 'organisation', 'University of Tessaly': 'organisation' },
  ],
  [
    'They met in Quorvale, beside the Tamsel River, and flew to Lisbon.',
    { Quorvale: 'place', 'Tamsel River': 'place', Lisbon: 'place' },
  ],
  ['Two Zentrix employees resigned.', { Zentrix: 'organisation' }],
  [
    'Pay GB82 WEST 1234 5698 7654 32 or account no. 4410-2291.',
    { 'GB82 WEST 1234 5698 7654 32': 'account', '4410-2291': 'account' },
  ],
  [
    'Ring +44 20 7946 0958, or write to desk@example.org at 12 Mill Lane.',
    { '+44 20 7946 0958': 'phone', 'desk@example.org': 'email', '12 Mill Lane': 'address' },
  ],
  ['Officials said the Final Report was late. BREAKING NEWS TODAY', {}],
])('types what stands in "%s"', (text, expected) => {
  expect(typed(text)).toEqual(expected);
});

test('types by columns, and gives a person their own address but not a manager’s', () => {
  const cells = { Surname: 'Stone', 'First name': 'Brand', Employer: 'Kestrel', 'Birth country': 'Ustria' };
  const entities = read([
    row({ ...cells, Email: 'bs7@kestrel.example', 'Manager email': 'boss@kestrel.example' }),
  ]);
  expect(entities.all.map(({ label, type }) => [label, type])).toEqual([
    ['Brand Stone', 'person'],
    ['Kestrel', 'organisation'],
    ['Ustria', 'place'],
    ['boss@kestrel.example', 'email'],
  ]);
  expect(entities.named('Whoever <bs7@kestrel.example>').label).toBe('Brand Stone');
});

test('makes one entity of sure spellings, and of a surname only where one person has it', () => {
  const entities = read([
    ['Ines M. Harrow leads Friends for Tessaly (FFT).', 'Harrow said that FFT would march.'],
    'Ines Harrow wrote from ines.harrow@example.org.',
    ['Ugo Ferro and Inga Ferro are twins.', 'Nobody saw Ferro leave.'],
    'so i told ines harrow to wait for Ugo',
  ]);
  expect(entities.spellings(entities.named('Ines Harrow')).sort()).toEqual([
    'Harrow',
    'Ines Harrow',
    'Ines M. Harrow',
    'ines.harrow@example.org',
  ]);
  expect([...entities.mentions(entities.named('Ines Harrow'))]).toEqual([0, 1, 2, 5]);
  expect(entities.named('FFT').label).toBe('Friends for Tessaly');
  expect(entities.named('Inga Ferro').mentionCount).toBe(1);
  expect(entities.inText(1, 'Harrow said').map(({ id }) => id)).toEqual([entities.named('Ines Harrow').id]);
});

test('does not take two known names side by side for a third', () => {
  const known = [
    'It rained in Quorvale.',
    'They live in Quorvale.',
    'Two Zentrix employees left.',
    'The Zentrix board met.',
  ];
  expect(typed(...known, 'He was at Zentrix Quorvale then.')).toEqual({
    Quorvale: 'place',
    Zentrix: 'organisation',
  });
});

test('offers likely duplicates, but not relatives', () => {
  const names = [
    'Robert Varnholt',
    'Bob Varnholt',
    'Marta Tavenir',
    'Marcus Tavenir',
    'Ines Harrowby',
    'Ines Harowby',
  ];
  const entities = read([...names.map((name) => `We met ${name} there.`), 'Write to mtavenir@example.org.']);
  expect(
    withoutPause(findDuplicates(entities))
      .map(({ entity, other }) => `${entity.label} = ${other.label}`)
      .sort(),
  ).toEqual([
    'Ines Harrowby = Ines Harowby',
    'Marcus Tavenir = mtavenir@example.org',
    'Marta Tavenir = mtavenir@example.org',
    'Robert Varnholt = Bob Varnholt',
  ]);
});

test('nicknames and namesakes give the same graph and entities after any history as from nothing', () => {
  const segments = [
    'We saw Ines Harrow with Ugo Ferro.',
    'The pilot Ines Harrow flew to Lisbon.',
    'Ask Ugo Ferro about the grey heron.',
    'Then Ugo Ferro rang izzy twice.',
    'Ugo Ferro knows that Izzy is here, and so does Ines Harow.',
  ].map(segmentOf);
  const edits = [
    { kind: 'merge-names', names: ['Ines Harrow', 'grey heron'] },
    { kind: 'merge-names', names: ['izzy', 'Ines Harrow'] },
    { kind: 'split-name', name: 'Ines Harrow', fragmentIds: ['d1-o0'] },
    { kind: 'merge-names', names: ['Ines Harrow', 'Ines Harow'], via: 'd1-o0' },
  ].map(prepareEdit);
  const pictureOf = (graph) => {
    const entities = withoutPause(readEntities(graph));
    return Array.from({ length: graph.fragmentCount }, (_, at) => [
      graph.namesIn(at),
      graph.links(at, 9),
      entities.inFragment(at),
    ]);
  };
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.subarray(segments), fc.subarray(edits)), { minLength: 2, maxLength: 4 }),
      (versions) => {
        const builder = new GraphBuilder();
        for (const version of versions)
          expect(pictureOf(builder.build(...version))).toEqual(pictureOf(buildGraph(...version)));
      },
    ),
    { seed: 17, numRuns: 60 },
  );
});

test("entities do not depend on their documents' ids, which change when a case is moved", () => {
  const documents = [
    'They flew to Lisbon with Ivo St. Varn.',
    'They flew to Lisbon with Ivo St Varn.',
    'Call 415-555-0142 today.',
    'Call 415 555 0142 today.',
    'It was sold to Brandt Oil and Gas Limited.',
    'It was sold to Brandt Oil & Gas Ltd.',
    row({ Item: 'crate', Company: 'Quorvale' }),
    row({ Item: 'crate', City: 'Quorvale' }),
    'The Tamsel Harbour Board (THB) met.',
    'We wrote to the THB and to the Tamsel Harbour Board.',
  ];
  const pictureOf = (ordered) =>
    read(ordered)
      .all.map(({ id, label, type, mentionCount }) => `${label} ${type} ${mentionCount} ${id}`)
      .sort();
  const expected = pictureOf(documents);
  expect(expected).toContainEqual(expect.stringMatching(/^Ivo St\.? Varn person 2 /));
  fc.assert(
    fc.property(fc.shuffledSubarray(documents, { minLength: documents.length }), (shuffled) => {
      expect(pictureOf(shuffled)).toEqual(expected);
    }),
    { seed: 17, numRuns: 40 },
  );
});
