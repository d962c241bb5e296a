import { overlayAt } from './overlay-at';

const move = (agent, from, fragment, link, alternatives = []) => ({
  agent,
  framing: 0,
  from,
  chosen: { fragment, link, score: 1 },
  factors: {},
  deposit: 0,
  alternatives,
});
const playback = {
  fragmentIds: ['a', 'b', 'c'],
  links: [{ id: 'ab', from: 'a', to: 'b', type: 'name', strength: 1 }],
  ticks: [
    { tick: 1, hash: '1', moves: [move(0, null, 0, null)], trails: [] },
    {
      tick: 2,
      hash: '2',
      moves: [move(0, 0, 1, 0, [{ fragment: 2, link: null, score: 0 }]), move(1, null, 0, null)],
      trails: [4],
    },
    { tick: 3, hash: '3', moves: [], trails: [1] },
  ],
};

it('shows nothing that had not happened yet', () => {
  expect(overlayAt(playback, 0).visited.size).toBe(0);
  expect([...overlayAt(playback, 1).visited.keys()]).toEqual(['a']);
  expect(overlayAt(playback, 1).trails.size).toBe(0);
});

it('lets a trail fade on one scale for the whole run', () => {
  expect([2, 3].map((tick) => overlayAt(playback, tick).trails.get('ab').level)).toEqual([1, 0.25]);
});

it('shows one agent with the options that it weighed', () => {
  expect(overlayAt(playback, 2).agents).toHaveLength(2);
  expect(overlayAt(playback, 2, 0)).toMatchObject({
    agents: [{ agent: 0, from: 'a', to: 'b' }],
    options: ['c'],
  });
});
