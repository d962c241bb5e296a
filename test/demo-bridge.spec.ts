import { plantedDemo } from '../eval/planted/planted-demo';
import { PlantedWalker } from '../eval/planted/walk-planted';

const walker = new PlantedWalker(plantedDemo);
const { bridge, start } = plantedDemo.truth;
const seeds = Array.from({ length: 20 }, (_, index) => String(index + 1));
const runs = seeds.map((seed) => walker.run(bridge.hypothesis, seed));

describe('the demo case, in 8 ticks from its neutral start', () => {
  it('starts away from the bridge, counting derived links too', () => {
    expect(walker.neighboursOf(start)).not.toContain(bridge.fragment);
  });

  it('crosses the bridge on at least 16 of 20 seeds', () => {
    expect(runs.filter(({ crossesBridge }) => crossesBridge).length).toBeGreaterThanOrEqual(16);
  });

  it('takes another route on the same seed when the bridge is suppressed', () => {
    seeds.forEach((seed, index) => {
      const { corridor } = walker.run(bridge.hypothesis, seed, { suppressed: [bridge.fragment] });
      expect(corridor.length).toBeGreaterThan(2);
      expect(corridor).not.toContain(bridge.fragment);
      expect(corridor).not.toEqual(runs[index].corridor);
    });
  });

  it("shows the skipper's denial beside the corridor that it disputes", () => {
    for (const { contrary, corridor } of runs.filter(({ crossesBridge }) => crossesBridge)) {
      expect(contrary).toContain('skipper-interview');
      expect(corridor).not.toContain('skipper-interview');
    }
  });
});
