import { scoreCorridor } from './score-corridor';

const truth = {
  start: 'start',
  chains: [
    ['a1', 'a2', 'a3', 'a4'],
    ['b1', 'b2'],
  ],
  bridge: { fragment: 'bridge', approach: 'b1', hypothesis: 0 },
};

describe('scoreCorridor', () => {
  it('counts a crossing as hits, but not in the strict figure', () => {
    expect(scoreCorridor(['start', 'b1', 'bridge', 'a1', 'a2', 'stray'], truth, 0)).toEqual({
      precision: 0.8,
      strictPrecision: 0.4,
      chainRecall: 0.5,
      crossesBridge: true,
    });
  });

  it('gives nothing for a corridor that stops on the bridge', () => {
    expect(scoreCorridor(['start', 'b1', 'bridge'], truth, 0)).toMatchObject({
      precision: 0,
      crossesBridge: false,
    });
  });

  it('scores a corridor that never left the start as zero', () => {
    expect(scoreCorridor(['start'], truth, 1).precision).toBe(0);
  });
});
