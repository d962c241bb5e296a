import { buildGraph, buildSegment } from '@trails/graph';
import { documentOf, graphOf, idOf } from '../../graph/src/testing/graph-of';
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

describe('a question that no one document answers', () => {
  it('joins each person across two, past many fragments that match better', () => {
    const people = ['Ines Harrow', 'Tomas Veldt'];
    const staff = [...people, 'Mira Oakes', 'Jon Pellam'].map((Name) => ({
      text: Name,
      fields: [
        ['Name', Name],
        ['Role', 'warehouse employee'],
      ],
    }));
    const graph = buildGraph([
      buildSegment(documentOf(staff, 'staff')),
      buildSegment(
        documentOf(
          people.map((name) => `${name} rides with the smugglers.`),
          'report',
        ),
      ),
      buildSegment(
        documentOf(
          Array.from({ length: 60 }, (_, at) => `smugglers scared a warehouse employee, ${at}.`),
          'news',
        ),
      ),
      buildSegment(documentOf(FILLER, 'diary')),
    ]);
    const { corridors } = run(graph, {
      question: 'Which warehouse employees have ties to the smugglers?',
    }).result();
    expect(corridors.map(({ steps }) => steps.map(({ fragmentId }) => fragmentId).sort())).toEqual(
      expect.arrayContaining([
        ['report-r1', 'staff-r1'],
        ['report-r2', 'staff-r2'],
      ]),
    );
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

describe('a corridor', () => {
  it('does not pad itself with a copy', () => {
    const story =
      'Ines Harrow signed for the blue crate at Brindle Quay before the night shift began, police said';
    const graph = graphOf([story, `${story} on Monday`, ...FILLER]);
    const { corridors } = run(graph, { question: 'Who signed for the crate on Monday?' }).result();
    expect(corridors.map(({ steps }) => steps.length)).toEqual([1]);
  });
});
