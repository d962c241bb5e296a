import { untangle } from './untangle';

it('opens a knotted path, using the same places', () => {
  const spots = [
    [0, 0],
    [50, 50],
    [50, 0],
    [0, 50],
  ].map(([x, y]) => ({ x, y }));
  const cords = spots.slice(1).map((target, index) => ({ source: spots[index], target, stiffness: 1 }));
  untangle(spots, cords);
  expect(cords.map(({ source, target }) => Math.hypot(source.x - target.x, source.y - target.y))).toEqual([
    50, 50, 50,
  ]);
  expect(new Set(spots.map(({ x, y }) => `${x} ${y}`)).size).toBe(4);
});
