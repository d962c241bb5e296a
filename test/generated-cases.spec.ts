import { mean } from 'simple-statistics';
import { generateCase } from '../eval/planted/generate-case';
import { PlantedWalker } from '../eval/planted/walk-planted';

function walkCases(links) {
  return Array.from({ length: 20 }, (_, index) => {
    const walker = new PlantedWalker(generateCase(`floor-${index}`, { links }));
    const runs = [0, 1, 2].map((hypothesis) => walker.run(hypothesis, String(index)));
    return { runs, bridged: runs[walker.planted.truth.bridge.hypothesis] };
  });
}

describe.each([
  ['typed', 18],
  ['names', 13],
])('generated cases whose links are %s', (links, leastCrossings) => {
  const cases = walkCases(links);
  const runs = cases.flatMap((each) => each.runs);

  it('keeps the corridor on the planted chain', () => {
    expect(mean(runs.map(({ precision }) => precision))).toBeGreaterThanOrEqual(0.85);
  });

  it('finds most of the chain', () => {
    expect(mean(runs.map(({ chainRecall }) => chainRecall))).toBeGreaterThanOrEqual(0.8);
  });

  it('crosses a bridge that holds no word of the question in most cases', () => {
    expect(cases.filter(({ bridged }) => bridged.crossesBridge).length).toBeGreaterThanOrEqual(
      leastCrossings,
    );
  });

  it('reads half of the case', () => {
    expect(mean(runs.map(({ visitedCount }) => visitedCount))).toBeGreaterThanOrEqual(20);
  });
});
