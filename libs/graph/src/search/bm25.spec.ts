import { buildGraph, buildSegment } from '..';
import { rankByBm25 } from './bm25';

describe('rankByBm25', () => {
  const texts = [
    'kiln kiln kiln slate',
    'kiln slate moss fern',
    'moss fern reed sedge',
    'kiln amber reed sedge',
  ];
  const passages = texts.map((text, row) => ({ text, locator: { row: row + 1 } }));
  const graph = buildGraph([buildSegment({ id: 'doc', passages })]);

  it('gives the textbook score, without its constant factor', () => {
    const [best] = rankByBm25(graph, 'kilns', 10);
    expect(best.fragmentId).toBe('doc-r1');
    expect(best.score).toBeCloseTo((Math.log2(1 + 1.5 / 3.5) * 3) / (3 + 1.2), 2);
  });

  it('prefers the rarer word, and keeps to the limit and to what it may read', () => {
    const ids = (...rest) => rankByBm25(graph, 'kiln amber', ...rest).map(({ fragmentId }) => fragmentId);
    expect(ids(2)).toEqual(['doc-r4', 'doc-r1']);
    expect(ids(10, (fragment) => fragment !== 3)).toEqual(['doc-r1', 'doc-r2']);
  });
});
