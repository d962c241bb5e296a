import { graphOf, idOf } from '../../../graph/src/testing/graph-of';
import { createManifest, FITTED_WEIGHTS, Scorer, Terrain } from '..';
import { run, SAMPLE_REQUEST, sampleGraph } from '../testing/sample-case';
import { createColony } from './colony';
import { forage } from './forage';
import { reduce } from './reduce';

const link = (from, to, type = 'causes') => ({
  from: `${from}`,
  to: `${to}`,
  type,
  strength: 0.9,
  reason: 'given',
});

/** A colony at fragment 0 of a graph with the given links, and a way to send agents down a path. */
function colonyOn(links, parameters = {}) {
  const graph = graphOf(['crate', 'van', 'key', 'rota'], [], links);
  const request = { question: 'crate van key rota', seed: '1', start: idOf(0) };
  const terrain = new Terrain(graph, createManifest(graph, request, parameters));
  const scorer = new Scorer(terrain, FITTED_WEIGHTS);
  const colony = createColony(scorer);
  const start = colony.frontiers[0].options[0];
  const send = (agents, ...path) => {
    const chain = path.reduce(
      (at, to) => scorer.extensionsOf(at).find(({ place }) => place.fragment === to),
      start,
    );
    return reduce(
      colony,
      agents.map((agent) => ({ agent, framing: 0, options: [{ chain }] })),
    );
  };
  const optionAt = (agent, fragment) =>
    forage(colony, agent).options.find(({ chain }) => chain.place.fragment === fragment);
  send([0]);
  return { terrain, scorer, send, optionAt };
}

describe('reduce', () => {
  it('caps what one tick adds to a link, and the trail as a whole', () => {
    const { send } = colonyOn([link(0, 1)], {
      depositRate: 1_000_000,
      depositCap: 400,
      trailCap: 1000,
      evaporation: 0,
    });
    expect([1, 2, 3, 4].map(() => send([0, 1, 2, 3, 4], 1).trailLevels[0])).toEqual([400, 800, 1000, 1000]);
  });

  it('evaporates once a tick, however many agents move, down to the floor', () => {
    const { send } = colonyOn([link(0, 1)], {
      depositRate: 1_000_000,
      depositCap: 1600,
      evaporation: 5000,
      trailFloor: 150,
    });
    const levels = [send([0], 1), send([0, 1, 2]), send([]), send([]), send([])].map(
      (tick) => tick.trailLevels[0],
    );
    expect(levels).toEqual([800, 400, 200, 150, 150]);
  });

  it('lays one trail on a link, whichever way it is walked', () => {
    const { send } = colonyOn([link(0, 1), link(0, 2), link(1, 2)]);
    send([0], 1, 2);
    expect(send([0], 2, 1).trailLevels).toHaveLength(3);
  });

  it('lets contrary evidence deposit, at a discount', () => {
    const [plain, contrary] = ['causes', 'contradicts'].map(
      (type) => colonyOn([link(0, 1, type)]).send([0], 1).moves[0].deposit,
    );
    expect(contrary).toBe(Math.floor(plain / 2));
    expect(contrary).toBeGreaterThan(0);
  });
});

describe('forage', () => {
  it("is drawn along another agent's trail, but not along its own", () => {
    const { send, optionAt } = colonyOn([link(0, 1), link(1, 2)]);
    send([0], 1);
    expect(optionAt(1, 2).attraction).toBeGreaterThan(0);
    expect(optionAt(0, 2).attraction).toBe(0);
  });

  it('is not drawn toward a fragment that it has read', () => {
    const { send, optionAt } = colonyOn([link(0, 1), link(1, 2), link(0, 2, 'contradicts')]);
    send([0], 1);
    send([1], 2);
    expect(optionAt(1, 2).attraction).toBe(0);
    expect(optionAt(2, 2).attraction).toBeGreaterThan(0);
  });

  it('shuns a fragment that anybody has reached, unless its own chain is clearly stronger', () => {
    const links = [link(0, 1), link(1, 2), { ...link(0, 2), strength: 0.1 }];
    const [afterLong, afterShort] = [0, 1].map(() => colonyOn(links, { repeatMargin: 0 }));
    for (const { send } of [afterLong, afterShort]) send([0], 1);
    afterLong.send([1], 1, 2);
    afterShort.send([1], 2);
    expect(afterLong.optionAt(3, 2).repellent).toBeLessThan(0);
    expect(afterShort.optionAt(3, 2).repellent).toBe(0);
  });

  it('knows nothing of other agents when trails are off', () => {
    const { send, optionAt } = colonyOn([link(0, 1)], { trails: 0 });
    expect(optionAt(0, 1)).toBeDefined();
    expect(send([0], 1).trailLevels).toEqual([]);
    expect(optionAt(1, 1)).toBeUndefined();
    expect(optionAt(1, 0).repellent).toBe(0);
  });

  it('shares out the most promising options, one to each agent', () => {
    for (const seed of ['1', '2', '3']) {
      const { fragmentIds, ticks } = run(sampleGraph(), { ...SAMPLE_REQUEST, seed }).playback();
      const lone = run(sampleGraph(), SAMPLE_REQUEST, { noise: 0, framingWeight: 0 }).playback();
      const { chosen, alternatives } = lone.ticks[0].moves[0];
      const best = [chosen, ...alternatives].map(({ fragment }) => lone.fragmentIds[fragment]);
      expect(ticks[0].moves.map((move) => fragmentIds[move.chosen.fragment])).toEqual(
        expect.arrayContaining(best),
      );
    }
  });

  it('breaks ties toward the earlier fragment', () => {
    const { optionAt, scorer } = colonyOn([link(0, 2), link(0, 1)], { noise: 0, framingWeight: 0 });
    expect(optionAt(0, 1).score).toBe(optionAt(0, 2).score);
    const colony = createColony(scorer);
    reduce(colony, [forage(colony, 0)]);
    expect(forage(colony, 0).options.map(({ chain }) => chain.place.fragment)).toEqual([1, 2]);
  });

  it('never goes round a cycle, and stays put once all is read', () => {
    const { terrain, scorer } = colonyOn([link(0, 1), link(1, 2), link(2, 0)]);
    const longest = (chain) => Math.max(chain.length, ...scorer.extensionsOf(chain).map(longest));
    expect(longest(scorer.starts[0])).toBe(3);
    const { ticks } = run(terrain.graph, { question: 'crate', start: idOf(0) }).playback();
    expect(ticks.at(-1).moves.map(({ chosen }) => chosen)).toEqual(Array(5).fill(null));
  });

  it('scores each move as the sum of its factors, above three alternatives', () => {
    for (const move of run(sampleGraph(), SAMPLE_REQUEST)
      .playback()
      .ticks.flatMap(({ moves }) => moves)) {
      expect(Object.values(move.factors).reduce((sum, factor) => sum + factor)).toBeCloseTo(
        move.chosen.score,
        6,
      );
      expect(move.alternatives.map(({ score }) => score <= move.chosen.score)).toEqual([true, true, true]);
    }
  });
});
