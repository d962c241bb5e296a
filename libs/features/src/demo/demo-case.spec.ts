import { demoCase } from './demo-case';

describe('the demo case', () => {
  it('says that it is fiction', () => {
    expect(demoCase.title).toMatch(/fiction/);
    expect(demoCase.description).toMatch(/fiction/);
  });

  it('has 40 distinct, fully described fragments', () => {
    expect(new Set(demoCase.fragments.map(({ id }) => id)).size).toBe(40);
    for (const fragment of demoCase.fragments) {
      expect(Object.keys(fragment)).toEqual(
        expect.arrayContaining(['title', 'date', 'source', 'reliability', 'kind', 'topic']),
      );
    }
  });

  it('links every fragment, and nothing else', () => {
    const ends = new Set(demoCase.links.flatMap(({ from, to }) => [from, to]));
    expect(ends).toEqual(new Set(demoCase.fragments.map(({ id }) => id)));
  });

  it('has three hypotheses with three framings each', () => {
    expect(demoCase.hypotheses.map(({ framings }) => framings?.length)).toEqual([3, 3, 3]);
  });
});
