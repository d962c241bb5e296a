import { buildGraph, buildSegment } from '@trails/graph';
import { mean } from 'simple-statistics';
import { crowdedRecords, workOf } from '../../../graph/src/testing/crowded';
import { namesIn, relatedNames, withoutEchoes } from './names';

test('echoes and related names cost in step with the names in one record', () => {
  const costOf = (nameCount) => {
    const graph = buildGraph([buildSegment(crowdedRecords(nameCount))]);
    const names = namesIn(graph, 0);
    const [kept, related] = [withoutEchoes(graph, names), relatedNames(graph, names[0])].map(workOf);
    expect(kept.value.length).toBeGreaterThanOrEqual(nameCount);
    expect(related.value[0].sharedCount).toBe(2);
    return kept.cpuMs + related.cpuMs;
  };
  costOf(100);
  // One small run is so short that a single garbage collection doubles it.
  const small = mean(Array.from({ length: 8 }, () => costOf(1000)));
  expect(costOf(16_000)).toBeLessThan(40 * small);
});
