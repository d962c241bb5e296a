import { mean } from 'simple-statistics';
import { allMethods } from '../eval/methods/all-methods';
import { scoreSet } from '../eval/score-set';
import { generateSet } from '../eval/sets/generate-set';
import { withTitles } from '../eval/sets/load-set';

const { swarm, beam, pagerank, bm25 } = allMethods({ trailsOffNoise: 0 });

describe.each(['kept', 'folded', 'dropped'])('generated questions, with titles %s', (style) => {
  let scores;
  const figure = (method, measure) => mean(scores[method][measure][0]);
  beforeAll(async () => {
    const set = withTitles(generateSet('floor', 400, 100), style);
    scores = await scoreSet(set, { swarm, beam, pagerank, bm25 }, ['1']);
  });

  it('finds the whole chain, where keywords find only its first passage', () => {
    expect(figure('swarm', 'chain5')).toBeGreaterThanOrEqual(0.95);
    expect(figure('swarm', 'recall2')).toBeGreaterThanOrEqual(0.9);
    expect(figure('bm25', 'chain5')).toBeLessThan(0.6);
  });

  it('is compared with baselines that do follow links', () => {
    expect(figure('beam', 'recall10')).toBeGreaterThan(figure('bm25', 'recall10') + 0.1);
    expect(figure('pagerank', 'recall10')).toBeGreaterThan(figure('bm25', 'recall10') + 0.1);
  });
});
