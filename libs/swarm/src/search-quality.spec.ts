import { graphOf, idOf } from '../../graph/src/testing/graph-of';
import { corridorOf, run } from './testing/sample-case';

const top = (walk, count) => walk.ranking(count).map(({ fragmentId }) => fragmentId);
const FILLER = Array.from({ length: 150 }, (_, at) => `nothing of note on day ${at}.`);

describe('superseded statements', () => {
  const graph = graphOf([
    'Grey Heron is owned by Ines Harrow.',
    'Grey Heron is owned by Tomas Veldt.',
    'Ines Harrow was born in Tolland.',
    'Tomas Veldt was born in Marsh End.',
    ...FILLER,
  ]);
  const question = 'Where was the owner of Grey Heron born?';

  it('give way to the later one, and are shown beside it', () => {
    const walk = run(graph, { question });
    expect(corridorOf(walk)).toEqual([idOf(1), idOf(3)]);
    expect(top(walk, 10)).toContain(idOf(0));
    expect(walk.result().contrary).toContainEqual(
      expect.objectContaining({ fragmentId: idOf(0), against: idOf(1), kind: 'possibly-superseded' }),
    );
  });

  it('stand again when the later one is suppressed', () => {
    const walk = run(graph, { question, suppressed: [idOf(1)] });
    expect(corridorOf(walk)).toEqual([idOf(0), idOf(2)]);
    expect(walk.result().contrary).toEqual([]);
  });
});

describe('a question in several parts', () => {
  it('gets a chain for each, however little the smaller part weighs', () => {
    const graph = graphOf([
      'Northern Light of Upper Marsh End is a barge captained by Ines Harrow.',
      'Tern is a barge captained by Tomas Veldt.',
      'Ines Harrow was born in 1960.',
      'Tomas Veldt was born in 1971.',
      ...Array.from({ length: 8 }, (_, at) => `a northern light was seen at the upper end of marsh ${at}.`),
      ...FILLER,
    ]);
    const walk = run(graph, {
      question: 'Whose captain was born first, Northern Light of Upper Marsh End or Tern?',
    });
    expect(top(walk, 4).sort()).toEqual([0, 1, 2, 3].map(idOf));
  });
});

describe('sources', () => {
  it('that the question names come first', () => {
    const graph = graphOf([
      { text: 'the crate was lost, says the Courier', source: 'Herald' },
      { text: 'the crate was lost or so they say', source: 'Courier' },
    ]);
    expect(top(run(graph, { question: 'What does the Courier write about the crate?' }), 1)).toEqual([
      idOf(1),
    ]);
  });

  it('that are unreliable fall behind a somewhat poorer match', () => {
    const texts = ['the blue crate was lost at sea', 'the crate was lost at sea', 'a blue van'];
    const rated = (reliability) => graphOf([{ text: texts[0], reliability }, ...texts.slice(1)]);
    const best = (graph) => top(run(graph, { question: 'blue crate lost at sea' }), 1);
    expect([best(rated(1)), best(rated(0))]).toEqual([[idOf(0)], [idOf(1)]]);
  });
});

describe('a source rated 0', () => {
  it('falls behind even at the far end of a link, where a middling one still ends the corridor', () => {
    const walkWith = (reliability) =>
      run(
        graphOf([
          'Grey Heron is owned by Ines Harrow.',
          { text: 'Ines Harrow was born in Tolland.', reliability },
          'the owner of a grey van was born here, near a heron.',
          ...FILLER,
        ]),
        { question: 'Where was the owner of Grey Heron born?' },
      );
    const scoreOf = (walk) =>
      walk.ranking().find(({ fragmentId }) => fragmentId === idOf(1)).score / walk.ranking()[0].score;
    expect(scoreOf(walkWith(0))).toBeLessThan(scoreOf(walkWith(1)) / 4);
    expect(
      walkWith(0.5)
        .corridors()
        .map(({ steps }) => steps.at(-1).fragmentId),
    ).toContain(idOf(1));
  });

  it('cannot crowd out a trusted one by sheer number', () => {
    const graph = graphOf([
      ...Array(50).fill({ text: 'the crate', reliability: 0 }),
      'the crate was lost at sea',
    ]);
    expect(top(run(graph, { question: 'crate' }), 1)).toEqual([idOf(50)]);
  });
});

describe('the first corridor', () => {
  it('gives a number when the question asks how many', () => {
    const graph = graphOf([
      'the port says that many sailors are missing.',
      'the port says that nine sailors are still missing.',
      ...FILLER,
    ]);
    expect(corridorOf(run(graph, { question: 'How many sailors are missing?' }))).toEqual([idOf(1)]);
  });

  it('is the first mail of a thread, though a reply matches a little better', () => {
    const mail = (date, to) => ({
      text: to,
      date,
      fields: [
        ['subject', 'the kestrel plan'],
        ['to', `${'all hands '.repeat(30)}${to}`],
      ],
    });
    const graph = graphOf([
      mail('2024-03-02', 'crew'),
      mail('2024-03-01', 'crew deck'),
      ...Array(9).fill('word '.repeat(60)),
    ]);
    expect(corridorOf(run(graph, { question: 'kestrel plan' }))).toEqual([idOf(1)]);
  });

  it('holds the rare name that the question gives', () => {
    const graph = graphOf([
      'it was sent by post, and received a week late.',
      'Subject: KESTREL',
      ...FILLER,
      ...FILLER,
    ]);
    expect(corridorOf(run(graph, { question: 'Who sent or received Kestrel?' }))).toEqual([idOf(1)]);
  });

  it("is no answer if it is a person's bare record, and the question is more than the name", () => {
    const graph = graphOf([
      { title: 'Ines Harrow', text: 'Ines Harrow, clerk.' },
      'Late on the second evening of the long inquiry at the quay, the police let Ines Harrow go home.',
      ...Array(30).fill('the police came.'),
      ...FILLER,
    ]);
    const walk = run(graph, { question: 'What did Ines Harrow tell the police?' });
    expect(walk.result().answer.status).toBe('leads');
    expect(top(walk, 2)).toContain(idOf(1));
  });
});

describe('a corridor', () => {
  it('does not pad itself with a copy', () => {
    const story =
      'Ines Harrow signed for the blue crate at Brindle Quay before the night shift began, police said';
    const graph = graphOf([story, `${story} on Monday`, ...FILLER]);
    const { corridors } = run(graph, { question: 'Who signed for the crate on Monday?' }).result();
    expect(corridors.map(({ steps }) => steps.length)).toEqual([1]);
  });
});
