import { graphOf, idOf } from '../../libs/graph/src/testing/graph-of';
import { grade, tallyOf } from './measures';

const graph = graphOf(['Orla Quill paid.', 'The berth was dear.', 'It rained.', 'The gulls left.']);
const labelled = (pieces, details = {}) => ({
  kind: 'fact',
  answers: [],
  pieces: pieces.map((piece) => new Set(piece)),
  ...details,
});
const graded = (question, cited, answer = {}) =>
  grade(graph, question, {
    answer: { status: 'leads', fragmentIds: cited.map(idOf), quotes: [], verdict: null, ...answer },
    ranking: cited.map((at) => ({ fragmentId: idOf(at) })),
  });

describe('a result', () => {
  it('is right with every piece among one fragment more than it needs, unless it declines', () => {
    const join = labelled([[0], [1, 3]]);
    expect(graded(join, [2, 3, 0]).isRight).toBe(true);
    expect(graded(join, [1, 3, 2, 0])).toMatchObject({ isRight: false, isInTop10: true });
    expect(graded(join, [0, 1], { status: 'not-found' }).isRight).toBe(false);
  });

  it('is quoted by its first quote, and a list by all of them', () => {
    const quotes = [{ text: 'It rained.' }, { text: 'ORLA  Quill paid.' }];
    const isQuoted = (details) => graded(labelled([[0]], details), [0], { quotes }).isQuoted;
    expect(isQuoted({ answers: ['Orla Quill'] })).toBe(false);
    expect(isQuoted({ kind: 'list', answers: ['Orla Quill', 'rained'] })).toBe(true);
    expect(isQuoted({ kind: 'list', answers: ['Orla Quill', 'gulls'] })).toBe(false);
  });
});

it('counts each measure among the questions that it is about', () => {
  expect(
    tallyOf([
      graded(labelled([[0]]), [0, 2], { status: 'answered' }),
      graded(labelled([[1]]), [2]),
      graded(labelled([[0]], { verdict: 'refuted' }), [0], { status: 'answered', verdict: 'supported' }),
      graded(labelled([]), [], { status: 'not-found' }),
      graded(labelled([]), [3], { status: 'answered' }),
    ]),
  ).toMatchObject({
    Right: [2, 3],
    'On the point': [2, 3],
    'Answered, and right': [1, 3],
    'Right, and answered': [2, 2],
    Declined: [1, 2],
    'Right verdict': [0, 1],
    'Opposite verdict': [1, 1],
  });
});
