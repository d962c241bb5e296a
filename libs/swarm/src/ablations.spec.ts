import { withOneAgent, withoutTrails } from './ablations';
import { createManifest, Walk } from '.';
import { SAMPLE_REQUEST, sampleGraph } from './testing/sample-case';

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
