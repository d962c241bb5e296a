import { buildGraph, buildSegment, GraphBuilder, prepareEdit } from '..';
import { Corpus } from '../corpus';
import { graphOf, linkBetween } from '../testing/graph-of';

const prose = (id, texts, details = {}) =>
  buildSegment({
    id,
    passages: texts.map((text, at) => ({ text, locator: { start: at * 500 }, ...details })),
  });
const table = (id, rows) =>
  buildSegment({
    id,
    passages: rows.map((row, at) => ({ text: '-', fields: Object.entries(row), locator: { row: at + 2 } })),
  });
const namesIn = (graph, index) => graph.namesIn(index).map(({ name }) => name);

describe('one person across files', () => {
  const graph = buildGraph([
    prose('a', ['The rally was led by Ines Harrow.']),
    table('b', [
      { LastName: 'Harrow', FirstName: 'Ines', Post: 'guard' },
      { LastName: 'Harrow', FirstName: 'Tomas', Post: 'cook' },
    ]),
    table('c', [{ to: 'ines.harrow@example.org', subject: 'tonight' }]),
  ]);
  const [report, ines, tomas, mail] = [0, 1, 2, 3];

  it('is the same name in prose, in two columns and in an address', () => {
    expect(linkBetween(graph, report, ines)).toMatchObject({
      type: 'shared-name',
      reason: 'both name Ines Harrow',
    });
    expect(linkBetween(graph, mail, ines)).toMatchObject({
      type: 'shared-name',
      reason: 'both name Ines Harrow',
    });
  });

  it('is linked to a namesake weakly, and by the surname alone', () => {
    const link = linkBetween(graph, report, tomas);
    expect(link).toMatchObject({ type: 'shared-surname', reason: 'they share only the surname Harrow' });
    expect(link.strength).toBeLessThan(linkBetween(graph, report, ines).strength * 0.6);
  });

  it('is not linked by the names of columns', () => {
    expect(namesIn(graph, ines).sort()).toEqual(['Harrow', 'Ines', 'Ines Harrow']);
  });
});

describe('a name', () => {
  it('stays one however many addresses have it in lower case, and is spelled as running text has it', () => {
    const graph = graphOf([
      'They sailed to TOLLAND.',
      'They left Tolland.',
      ...Array(5).fill('See post.tolland.org'),
    ]);
    expect(namesIn(graph, 0)).toEqual(['Tolland']);
  });

  it('that an analyst has split links by its surname alone: not whole, by a given name or as a rare word', () => {
    const texts = ['Ines Harrow is a pilot.', 'Ines Harrow was a cook.', 'We met Ines, of all people.'];
    const others = Array.from({ length: 300 }, () => 'It was so.');
    expect(linkBetween(graphOf([...texts, ...others]), 0, 1)).toBeDefined();
    const split = prepareEdit({ kind: 'split-name', name: 'Ines Harrow', fragmentIds: ['doc-r2'] });
    const graph = graphOf([...texts, ...others], [split]);
    const surname = { reason: 'they share only the surname Harrow' };
    expect([linkBetween(graph, 0, 1), linkBetween(graph, 1, 0)]).toMatchObject([surname, surname]);
  });
});

describe('a short form', () => {
  it('stands for the one full name in its document', () => {
    const graph = buildGraph([
      prose('a', ['We met Ines Harrow.', 'By then Harrow had left.']),
      prose('b', ['We saw Harrow.']),
    ]);
    expect(namesIn(graph, 1)).toContain('Ines Harrow');
    expect(namesIn(graph, 2)).not.toContain('Ines Harrow');
  });

  it('stands for nobody when two people share it', () => {
    const graph = buildGraph([
      prose('a', ['We met Ines Harrow and Tomas Harrow.', 'By then Harrow had left.']),
    ]);
    expect(namesIn(graph, 1)).toEqual(['Harrow']);
  });
});

describe('an acronym', () => {
  it('is one name with the long form that defines it, and matches its words', () => {
    const graph = graphOf(['She joined the Friends of Tolland (FOT) in May.', 'The march was run by FOT.']);
    expect(linkBetween(graph, 1, 0).reason).toBe('both name Friends of Tolland');
    expect(graph.terms.frequency(graph.probe({ kind: 'term', key: 'tolland' }).key)).toBe(2);
  });

  it('stays apart when two long forms claim it', () => {
    const graph = graphOf([
      'See the Friends of Tolland (FOT).',
      'See the Farmers of Tethys (FOT).',
      'It was FOT.',
    ]);
    expect(namesIn(graph, 2)).toEqual(['FOT']);
  });
});

describe('what a fragment is about', () => {
  it.each([
    ['a title', { title: 'Ines Harrow', text: 'A pilot since 1990.' }],
    ['a first line', 'Ines Harrow\nA pilot since 1990.'],
    ['its opening', 'Ines Harrow is a pilot. She lives here.'],
    ['a very short first sentence', 'Ines Harrow resigned. Nobody knows why.'],
  ])('is read from %s', (_, about) => {
    const graph = graphOf(['We hired Ines Harrow.', about, 'They once saw Ines Harrow.']);
    expect(linkBetween(graph, 0, 1).strength).toBeGreaterThan(1.3 * linkBetween(graph, 0, 2).strength);
  });

  it('is read from lower-case text too', () => {
    const graph = graphOf(['Tomas Veldt plays as a left winger.', 'left winger is a position in hockey.']);
    expect(linkBetween(graph, 0, 1).reason).toBe('both name left winger');
  });
});

describe('what is no name', () => {
  const story =
    'Daily Courier\nPolice Arrest Dock Workers\nRegardless, the police arrest dock workers at Brindle Quay.';
  const graph = buildGraph([
    prose('a', [story], { source: 'Daily Courier' }),
    prose('b', ['Daily Courier\nIt rained.'], { source: 'Daily Courier' }),
  ]);

  it('a headline, or the first word of a sentence', () => {
    expect(namesIn(graph, 0).sort()).toEqual(['Brindle Quay', 'Daily Courier']);
  });

  it('a month, a title or a suffix by itself, or a run up to a function word', () => {
    const text = 'It was in January that the President met Per Ness Jr at Tolland The rest is known.';
    expect(namesIn(buildGraph([prose('a', [text])]), 0).sort()).toEqual(['Per Ness Jr', 'Tolland']);
  });

  it('to link by: the author of a clipping', () => {
    const clipping = (id, text) =>
      prose(id, [`Daily Courier\n${text}\nIda Holm, Per Ness\n${text}`], { source: 'Daily Courier' });
    const clippings = buildGraph([clipping('a', 'It was wet.'), clipping('b', 'So it goes.')]);
    expect(namesIn(clippings, 0)).toEqual(expect.arrayContaining(['Ida Holm', 'Per Ness']));
    expect(linkBetween(clippings, 0, 1)?.type).not.toBe('shared-name');
  });

  it('to link by: an outlet', () => {
    expect(linkBetween(graph, 0, 1)?.type).not.toBe('shared-name');
  });
});

describe('a name in running text', () => {
  const known = 'We saw Ines Harrow, Tolland and the FOT there.';
  it.each([
    ['an article', 'The Tolland\nIt rained.', ['Tolland']],
    ['a weekday', 'They buried Harrow Saturday at Tolland.', ['Harrow', 'Tolland']],
    ['the month of a date', 'It reached Tolland March 5.', ['Tolland']],
    ['a title', 'They met CEO Ines Harrow and Mr Veldt.', ['Ines Harrow', 'Veldt']],
    ['the first word of a sentence', 'Protesters FOT marched. Neither Tolland knew.', ['FOT', 'Tolland']],
    ['a shouted word', 'It asks WHO FOT is.', ['FOT']],
    ['a headline', 'Leader Tolland Arrested\nIt rained.', ['Tolland']],
    ['header labels', 'Date: today\nCc: none\nSubject: Fwd: dues', []],
    ['everyday words', 'Funny. It went to the Commission at Stage 3. Don’t.', []],
    ['a figure or a cut sentence', '10/12/2000 money was paid', []],
  ])('takes in nothing of %s', (_, text, names) => {
    const graph = buildGraph([prose('a', [text]), prose('b', [known])]);
    expect(namesIn(graph, 0).sort()).toEqual(names);
  });
});

describe('one person', () => {
  const holdersOf = (graph, key) => graph.names.postings.frequency(graph.probe({ kind: 'name', key }).key);

  it('is one name in an address, a row, with an initial and with the surname first', () => {
    const graph = buildGraph([
      prose('a', ['To: ines.harrow@example.org']),
      prose('b', ['It was signed by Ines M. Harrow.']),
      prose('c', ['Present were HARROW, INES and the clerk.']),
      table('d', [{ Payee: 'Harrow, Ines M.', Sum: '20' }]),
    ]);
    expect(holdersOf(graph, 'ines harrow')).toBe(4);
  });

  it('is learned from an address alone, unless that is a department’s', () => {
    const graph = buildGraph([
      prose('a', ['Ask oda.brenn@example.org or customer.service@example.org now.']),
    ]);
    expect(namesIn(graph, 0)).toEqual(['oda brenn']);
  });

  it('is held by each passage of a message that they sent, which links nothing', () => {
    const mail = (id) => prose(id, ['It sailed.'], { source: 'ines.harrow@example.org', thread: id });
    const graph = buildGraph([mail('a'), mail('b')]);
    expect(holdersOf(graph, 'ines harrow')).toBe(2);
    expect(linkBetween(graph, 0, 1)).toBeUndefined();
  });

  it('is not two with different initials', () => {
    const graph = buildGraph([
      prose('a', ['We met Ines M. Harrow.', 'We met Ines K. Harrow.', 'We met Ines Harrow.']),
    ]);
    expect(holdersOf(graph, 'ines m harrow')).toBe(1);
  });

  it('is one name in two alphabets', () => {
    const graph = buildGraph([
      prose('a', ['Деньги получил Сергей Воронин.']),
      prose('b', ['We paid Sergei Voronin.']),
    ]);
    expect(linkBetween(graph, 1, 0).reason).toBe('both name Сергей Воронин');
  });
});

it('a rare word links only if it is no ordinary English word', () => {
  const others = Array.from({ length: 300 }, () => 'It was so.');
  const graph = graphOf([
    'It was older, by Tolland.',
    'An older one.',
    'It held phenol.',
    'They found phenol.',
    ...others,
  ]);
  expect(linkBetween(graph, 1, 0)).toBeUndefined();
  expect(linkBetween(graph, 2, 3).reason).toBe('both use the rare word "phenol"');
});

it('the names of one long cell are not each searched for from its start', () => {
  const word = (number) =>
    `Z${[...number.toString(26)].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join('')}x`;
  const cell = Array.from({ length: 3000 }, (_, at) => `${word(at)} ${word(at + 3000)}`).join(', ');
  const search = jest.spyOn(Corpus.prototype, 'findPhrase');
  const builder = new GraphBuilder();
  const [first, second] = [table('a', [{ Guests: cell.toLowerCase() }]), table('b', [{ Guests: cell }])];
  builder.build([first]);
  const graph = builder.build([first, second]);
  expect(graph.namesIn(1).length).toBeGreaterThanOrEqual(3000);
  expect(linkBetween(graph, 1, 0).type).toBe('shared-name');
  const distances = search.mock.calls.map(
    ([, , start = 0], call) => (search.mock.results[call].value ?? start) - start,
  );
  expect(distances.reduce((sum, distance) => sum + distance)).toBeLessThan(10 * graph.corpus.tokenCount);
});
