import { answerSchema } from '@trails/contracts';
import { buildGraph, buildSegment, ONE } from '@trails/graph';
import fc from 'fast-check';
import { documentOf, graphOf, idOf } from '../../../graph/src/testing/graph-of';
import { run } from '../testing/sample-case';
import { cite, corridorsOf } from './citations';

const FILLER = Array.from({ length: 150 }, (_, at) => `nothing of note on day ${at}.`);
const answerTo = (graph, question, inputs?) => run(graph, { question }, {}, inputs).result().answer;
const row = (fields) => ({
  text: Object.entries(fields)
    .map((cell) => cell.join(': '))
    .join('; '),
  fields: Object.entries(fields),
});
const caseOf = (documents) =>
  buildGraph(Object.entries(documents).map(([id, drafts]) => buildSegment(documentOf(drafts as any, id))));
const prose = (id, texts, details = {}) =>
  buildSegment({
    id,
    passages: texts.map((text, at) => ({ text, locator: { start: 1000 * at }, ...details })),
  });

describe('a question', () => {
  const graph = graphOf([
    'The yard was quiet all week, and the gulls had the slipway to themselves from morning until the lamps were lit. Juliana Voss paid the berthing fee for the dredger at the harbour office, in cash and a week late. It rained afterwards on the empty quay, and nobody came down to the water.',
    'The dredger left at noon.',
    ...FILLER,
  ]);

  it('that one passage answers is answered by its sentence, and by nothing else', () => {
    const { answer, corridors } = run(graph, {
      question: 'Who paid the berthing fee for the dredger?',
    }).result();
    expect(answerSchema.parse(answer)).toMatchObject({
      status: 'answered',
      fragmentIds: [idOf(0)],
      missing: [],
      verdict: null,
    });
    expect(answer.quotes.map(({ text }) => text)).toEqual([
      'Juliana Voss paid the berthing fee for the dredger at the harbour office, in cash and a week late.',
    ]);
    expect(corridors.map(({ support }) => support)).toEqual([
      'strong',
      ...corridors.slice(1).map(() => 'weak'),
    ]);
  });

  it('that nothing answers is not found, with what is missing and what is nearest', () => {
    const { answer, corridors } = run(graph, {
      question: 'Which insurance broker covered the dredger?',
    }).result();
    expect(answer).toMatchObject({
      status: 'not-found',
      fragmentIds: [],
      quotes: [],
      missing: ['insurance broker covered'],
    });
    expect(answer.nearest).toContain(idOf(1));
    expect(corridors.map(({ support }) => support)).not.toContain('strong');
    expect(answerTo(graph, 'zeppelin')).toMatchObject({
      status: 'not-found',
      confidence: 0,
      missing: ['zeppelin'],
    });
  });

  it.each([
    ['What fee did Julianna Vos pay?', ['Juliana', 'Voss']],
    ['What fee did Julaina Voss pay?', ['Juliana']],
    ['Was the fee paid in cache?', []],
  ])('with a misspelt name finds the right one, and says so: %s', (question, found) => {
    const { answer, ranking } = run(graph, { question }).result();
    expect(answer.spellings.map((spelling) => spelling.found).sort()).toEqual(found);
    expect(ranking[0].fragmentId).toBe(idOf(0));
  });

  it('is quoted verbatim and briefly, whatever the text', () => {
    const piece = fc.oneof(
      fc.constantFrom('crate', 'Crate. ', '\n', '; ', '😀', ' ', 'x'.repeat(400)),
      fc.string({ unit: 'grapheme' }),
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 40 }), fc.array(piece, { maxLength: 40 }), (before, after) => {
        const text = `${before.join('')} crate ${after.join('')}`;
        const [quote] = answerTo(graphOf([text, 'other']), 'crate').quotes;
        expect(quote.text).toBe(text.slice(quote.start, quote.end));
        expect(quote.text).toMatch(/crate/i);
        expect(quote.text.length).toBeLessThanOrEqual(300);
        expect(Buffer.from(quote.text).toString()).toBe(quote.text);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});

describe('a join', () => {
  const staff = ['Ines Harrow', 'Tomas Veldt', 'Mira Oakes'];
  const graph = caseOf({
    news: ['A clerk, Tomas Veldt, shredded the customs ledger on Friday.', ...FILLER],
    staff: staff.map((Name, at) => row({ Name, Salary: `${31 + at},000` })),
    rota: Array.from(
      { length: 60 },
      (_, at) => `on day ${at} the desk was kept by Tomas Veldt and Ines Harrow.`,
    ),
  });
  const question = 'What is the salary of the clerk who shredded the customs ledger?';

  it('is split into its parts, and crosses a name that is too common to link', () => {
    const { answer, corridors, framings } = run(graph, { question }).result();
    expect(framings).toEqual([
      question,
      'the clerk who shredded the customs ledger',
      'What is the salary of …?',
    ]);
    expect(answer.fragmentIds).toEqual(['news-r1', 'staff-r2']);
    expect(corridors[0].steps[1].link.reason).toBe('both name Tomas Veldt');
    expect(answer.quotes[0].text).toContain('32,000');
  });

  it('is quoted at its end, and shown whole, where its start alone is the stronger chain', () => {
    const walk = run(graph, { question });
    const { chains, ranked, corridors } = walk.standing();
    const join = corridors[0];
    const start = chains.find(({ chain }) => chain === join.chain.previous);
    const standing = { chains, ranked, corridors: [start] };
    const citations = cite(walk.colony.terrain, [], standing, ONE / 2);
    expect(citations.chains[0] === join.chain).toBe(true);
    expect(corridorsOf(citations, standing).map(({ chain }) => chain.length)).toEqual([2]);
  });

  it('leaves trail on that name', () => {
    const { trails } = run(graph, { question }).colony;
    expect([...trails.names.keys()].map((name) => graph.names.spell(name))).toContain('Tomas Veldt');
  });
});

it('answers about one firm from its own report, whose page does not name it', () => {
  const report = (firm, figure) =>
    prose(firm, [
      `${firm} annual report. ${firm} makes rope.`,
      ...FILLER.slice(0, 20),
      `Stock in hand was ${figure}.`,
    ]);
  const graph = buildGraph([
    report('Quillon', 'worth 40 thousand in all'),
    report('Korvane', '7'),
    report('Skarvik', '9'),
  ]);
  expect(answerTo(graph, 'How much stock in hand had Quillon?').quotes[0].text).toContain('40 thousand');
});

describe('a list', () => {
  it('has each member with its source', () => {
    const roles = {
      'Ines Harrow': 'crane driver',
      'Tomas Veldt': 'cook',
      'Mira Oakes': 'crane driver',
      'Jon Pellam': 'crane driver',
    };
    const graph = caseOf({
      staff: Object.entries(roles).map(([Name, Role]) => row({ Name, Role })),
      diary: FILLER,
    });
    const { form, quotes } = answerTo(graph, 'List the crane drivers');
    expect([form, quotes.map(({ fragmentId }) => fragmentId).sort()]).toEqual([
      'list',
      ['staff-r1', 'staff-r3', 'staff-r4'],
    ]);
  });

  it('holds repeated events, which dispute nothing', () => {
    const payments = ['Korvane Holdings', 'Quillon Freight', 'Skarvik Marine'].map((firm, at) => ({
      text: `Ines Harrow paid a fee to ${firm}.`,
      date: `2024-0${at + 1}-01`,
    }));
    const { answer, contrary } = run(graphOf([...payments, ...FILLER]), {
      question: 'Whom did Ines Harrow pay a fee to?',
    }).result();
    expect([answer.fragmentIds.toSorted(), contrary]).toEqual([[0, 1, 2].map(idOf), []]);
  });
});

describe('the latest word', () => {
  it.each([3, 300])('leads a history of %i values, with the earlier ones beside it', (length) => {
    const history = Array.from({ length }, (_, at) => ({
      text: `Grey Heron is berthed at quay ${at}.`,
      date: `${1700 + at}-01-01`,
    }));
    const answer = answerTo(graphOf([...history, ...FILLER]), 'Where is Grey Heron berthed?');
    expect(answer).toMatchObject({ form: 'latest', fragmentIds: [idOf(length - 1)] });
    expect(answer.earlier.slice(0, 2)).toEqual([idOf(length - 2), idOf(length - 3)]);
  });

  it('answers a question about now, in whatever words it was said', () => {
    const graph = graphOf([
      { text: 'Ines Harrow chairs the harbour board.', date: '2019-05-01' },
      { text: 'Since the vote, Tomas Veldt chairs the harbour board.', date: '2023-05-01' },
      ...FILLER,
    ]);
    expect(answerTo(graph, 'Who chairs the harbour board now?')).toMatchObject({
      fragmentIds: [idOf(1)],
      earlier: [idOf(0)],
    });
  });
});

describe('a statement', () => {
  const graph = graphOf([
    'Orla Quill escaped the kidnapping.',
    'Orla Quill was taken in the kidnapping.',
    ...FILLER,
  ]);
  const statement = 'Orla Quill was taken in the kidnapping.';

  it('is never answered or said to be undisputed by keywords', () => {
    expect(answerTo(graph, statement)).toMatchObject({ status: 'leads', verdict: 'undecided', sides: null });
  });

  it.each([
    [['neutral', 'supports'], 'supported'],
    [['contradicts', 'neutral'], 'refuted'],
    [['contradicts', 'supports'], 'disputed'],
    [['neutral', 'neutral'], 'undecided'],
  ])('with the stances %j is %s', (stances, verdict) => {
    const judgements = {
      scorer: 'test',
      relevance: [0, 1].map((at) => [idOf(at), 9000]),
      stances: stances.map((stance, at) => [idOf(at), stance]),
    };
    const taking = (side) => stances.flatMap((stance, at) => (stance === side ? [idOf(at)] : []));
    expect(answerTo(graph, statement, { judgements })).toMatchObject({
      verdict,
      sides: { for: taking('supports'), against: taking('contradicts') },
    });
  });
});

describe('what is typed', () => {
  const first = (texts, question) =>
    run(graphOf([...texts, 'the ferry left']), { question }).ranking()[0]?.fragmentId;

  it.each([
    [
      'a short question is English',
      ['They painted a red wall.', 'A red van was left behind the shed all night.'],
      'red van',
    ],
    [
      'no word of a subject is discounted',
      ['A flood ruined it.', 'Late that night the clerk ruined the evidence.'],
      'Who ruined the evidence?',
    ],
    ['a star completes a word', ['Otto Berg owns a hut.', 'Otto Lindqvist owns the boat.'], 'Lindq*'],
    [
      'a quoted phrase stands together',
      ['The van was blue, very blue, a van.', 'Then a blue van stood at the far pier.'],
      '"blue van"',
    ],
    [
      'a verb is found in its past form',
      ['The note was burned.', 'The note was sent.'],
      'Did they send the note?',
    ],
  ])('%s', (_, texts, question) => expect(first(texts, question)).toBe(idOf(1)));
});
