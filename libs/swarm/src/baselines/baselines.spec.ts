import { buildGraph, buildSegment } from '@trails/graph';
import { rankByBm25, withOneAgent, withoutTrails } from '.';
import { createManifest, Walk } from '..';
import { SAMPLE_REQUEST, sampleGraph } from '../testing/sample-case';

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

describe('ablations', () => {
  const graph = sampleGraph();
  const manifest = createManifest(graph, SAMPLE_REQUEST);
  const ticksOf = (varied) => new Walk(graph, varied).finish().playback().ticks;
  const moveCount = (varied) => ticksOf(varied).flatMap(({ moves }) => moves).length;

  it('get as many moves as the swarm', () => {
    expect(moveCount(withOneAgent(manifest))).toBe(moveCount(manifest));
    expect(moveCount(withoutTrails(manifest))).toBe(moveCount(manifest));
    expect(ticksOf(withOneAgent(manifest))[0].moves).toHaveLength(1);
  });

  it('lay no trail with trails off', () => {
    expect(ticksOf(manifest).at(-1).trails.some(Boolean)).toBe(true);
    expect(ticksOf(withoutTrails(manifest)).at(-1).trails.some(Boolean)).toBe(false);
  });
});
