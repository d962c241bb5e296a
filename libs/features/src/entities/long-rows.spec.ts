import { buildGraph, buildSegment, findDuplicates, readEntities } from '@trails/graph';
import { profileOf } from './profile';
import { crowdedRecords, workOf } from '../../../graph/src/testing/crowded';

test('entities cost in step with the names in one record, and pause all along', () => {
  const costOf = (nameCount) => {
    const graph = buildGraph([buildSegment(crowdedRecords(nameCount))]);
    const entities = workOf(readEntities(graph));
    const rest = [profileOf(entities.value, entities.value.all[0]), findDuplicates(entities.value)].map(
      workOf,
    );
    expect(entities.value.all.length).toBeGreaterThanOrEqual(nameCount);
    expect(entities.steps).toBeGreaterThan(nameCount / 10);
    return entities.cpuMs + rest[0].cpuMs + rest[1].cpuMs;
  };
  costOf(100);
  expect(costOf(8000)).toBeLessThan(24 * costOf(1000));
});
