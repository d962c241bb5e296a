import { MEASURES } from './measures';

const scoresOf = (ranking, question) =>
  Object.fromEntries(
    Object.entries(MEASURES).map(([name, { score }]) => [
      name,
      score(ranking, question, (id) => `Text of ${id}`),
    ]),
  );

describe('measures', () => {
  it('scores a ranking against graded passages', () => {
    const gold = new Map(Object.entries({ a: 1, b: 2, c: 1, d: 1 }));
    expect(scoresOf(['a', 'x', 'b', 'y', 'z', 'c'], { gold, answers: [] })).toEqual({
      recall2: 0.25,
      recall5: 0.5,
      recall10: 0.75,
      any5: 1,
      chain5: 0,
      ndcg10: expect.closeTo(
        (1 + 2 / 2 + 1 / Math.log2(7)) / (2 + 1 / Math.log2(3) + 1 / 2 + 1 / Math.log2(5)),
        9,
      ),
      answer10: undefined,
    });
    expect(scoresOf([...'dcba'], { gold, answers: [] }).chain5).toBe(1);
  });

  it('looks for an answer in the text, where a question has no passages', () => {
    const question = { gold: new Map(), answers: ['nowhere', 'OF B'] };
    expect(scoresOf(['a', 'b'], question)).toMatchObject({ answer10: 1, recall5: undefined });
    expect(scoresOf(['a'], question).answer10).toBe(0);
  });
});
