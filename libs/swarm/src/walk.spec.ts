import { playbackSchema, runResultSchema } from '@trails/contracts';
import { buildGraph, buildSegment } from '@trails/graph';
import { graphOf, idOf } from '../../graph/src/testing/graph-of';
import { conclude, createManifest, FITTED_WEIGHTS, LEADING_BIAS, RunRequestError, Walk } from '.';
import { corridorOf, run, SAMPLE_REQUEST, sampleGraph } from './testing/sample-case';

const FRAGMENTS = [
  { text: 'Grey Heron is a barge owned by Ines Harrow.', date: '2020-01-05', source: 'Registry' },
  { text: 'Ines Harrow was born in Tolland.', date: '2020-03-01', source: 'Courier' },
  { text: 'Tomas Veldt was born in Marsh End, where he owned a shop.', source: 'Courier' },
  'Mira Oakes was born at sea.',
  'The ferry leaves at noon.',
];
const graph = graphOf(FRAGMENTS);
const question = 'Where was the owner of Grey Heron born?';
const ranked = (walk) => walk.ranking().map(({ fragmentId }) => fragmentId);

describe('a run', () => {
  it('finds the fragment that only a link makes relevant, and says why', () => {
    const [first, second] = run(graph, { question }).result().corridors[0].steps;
    expect(first).toMatchObject({ fragmentId: idOf(0), link: null, terms: ['owner', 'Grey', 'Heron'] });
    expect(second).toMatchObject({
      fragmentId: idOf(1),
      link: { reason: 'both name Ines Harrow' },
      terms: ['born'],
      stance: 'unjudged',
    });
  });

  it.each([graph, buildGraph([])])('says so when nothing matches', (each) => {
    const walk = run(each, { question: 'the zeppelin' });
    expect(walk.result()).toMatchObject({
      outcome: 'no-match',
      corridors: [],
      ranking: [],
      unmatchedTerms: ['zeppelin'],
    });
    expect([walk.tick, walk.receipts().length]).toEqual([0, 0]);
  });

  it('begins every corridor at a picked start', () => {
    expect(corridorOf(run(graph, { question, start: idOf(1) }))).toEqual([idOf(1), idOf(0)]);
  });

  it('never looks at a suppressed fragment', () => {
    const sample = sampleGraph();
    const suppressed = corridorOf(run(sample, SAMPLE_REQUEST));
    const walk = run(sample, { ...SAMPLE_REQUEST, suppressed });
    expect(corridorOf(walk).length).toBeGreaterThan(0);
    for (const id of suppressed)
      expect(JSON.stringify([walk.playback(), walk.result()])).not.toContain(`${id}"`);
  });

  it('refuses a start or a suppression that it cannot honour', () => {
    for (const request of [
      { start: 'x' },
      { suppressed: ['x'] },
      { start: idOf(0), suppressed: [idOf(0)] },
    ]) {
      expect(() => run(graph, { question, ...request })).toThrow(RunRequestError);
    }
  });

  it('derives three framings, or takes the typed ones and their words', () => {
    expect(new Set(run(graph, { question }).result().framings).size).toBe(3);
    const framings = ['the ferry', 'a barge', 'a shop'];
    const walk = run(graph, { question, framings });
    expect(walk.result().framings).toEqual(framings);
    expect(ranked(walk)).toContain(idOf(4));
  });

  it('shows what contradicts a corridor beside it, not in it', () => {
    const links = [{ from: '3', to: '1', type: 'contradicts', strength: 1, reason: 'another birthplace' }];
    const walk = run(graphOf(FRAGMENTS, [], links), { question });
    expect(corridorOf(walk)).toEqual([idOf(0), idOf(1)]);
    expect(walk.result().contrary).toContainEqual({
      fragmentId: idOf(3),
      against: idOf(1),
      kind: 'contradicts',
      reason: 'another birthplace',
    });
  });

  it('prefers the more reliable of two equal fragments', () => {
    const twins = graphOf([0.2, 0.9].map((reliability, at) => ({ text: `the crate ${at}`, reliability })));
    expect(ranked(run(twins, { question: 'crate' }))).toEqual([idOf(1), idOf(0)]);
  });

  it('takes from a source rated 0 what the manual says, however far it leads the other matches', () => {
    const scoreAt = (reliability) => {
      const rated = graphOf([
        { text: 'Orla signed the crate of violins out at night.', reliability },
        'A crate stood there.',
        'Rain.',
      ]);
      const { corridors } = run(rated, {
        question: 'Who signed the crate of violins out at night?',
      }).result();
      return corridors.find(({ steps }) => steps[0].fragmentId === idOf(0)).score;
    };
    expect(scoreAt(1) - scoreAt(0)).toBeCloseTo(0.8);
  });

  it('finds a trusted passage behind many better matches that are rated 0', () => {
    const rumours = Array.from({ length: 90 }, (_, at) => ({ text: `crate rumour ${at}`, reliability: 0 }));
    const crowded = graphOf([...rumours, 'A crate stood in the yard all that long week.']);
    expect(ranked(run(crowded, { question: 'crate' }))[0]).toBe(idOf(90));
  });

  it('gives a step the odds of its rival, once that is rejected', () => {
    const forked = buildGraph(
      [
        'The crate of violins was signed out of the warehouse by Orla Quill on the night of the storm.',
        'Orla Quill drives for Brandt Haulage and keeps the keys of their second van.',
        'Brandt Haulage paid cash for a berth at the northern pier in March.',
        'Brandt Haulage paid for a second berth by cheque.',
        'The canteen serves soup on Mondays and closes early in winter.',
      ].map((text, at) => buildSegment({ id: `d${at}`, passages: [{ text, locator: { line: 1 } }] })),
    );
    const [step, rival] = [2, 3].map((at) => forked.fragment(at).id);
    const asked = { question: 'Who signed out the crate of violins, and who paid for a berth?' };
    const shareIn = (walk) => walk.ranking().find(({ fragmentId }) => fragmentId === step).score;
    const rejected = run(forked, asked, {}, { commons: { fragments: [[rival, -5500]], links: [] } });
    expect(shareIn(rejected)).toBeCloseTo(shareIn(run(forked, { ...asked, suppressed: [rival] })), 1);
  });

  it('is not declined for words that the step it cites holds, though stopping short is likelier', () => {
    const steps = graphOf([
      'The crate of violins was signed out by Orla Quill.',
      'Orla Quill paid for a berth.',
      'Rain.',
    ]);
    const asked = { question: 'Who signed out the crate of violins, and who paid for a berth?' };
    const stopsShort = (walk) => walk.standing().corridors[0].chain.length === 1;
    const walk = Array.from({ length: 30 }, (_, at) =>
      run(steps, asked, {}, { commons: { fragments: [[idOf(1), -500 * at]], links: [] } }),
    ).find(stopsShort);
    const eagerToDecline = { ...FITTED_WEIGHTS.keywords, notFoundFrom: 0, runnerUpFrom: 500 };
    expect(conclude(walk.colony.scorer, walk.standing(), eagerToDecline).status).not.toBe('not-found');
  });

  it('plays back the same in pieces as whole, in the shapes of the contracts', () => {
    const sample = sampleGraph();
    const walk = new Walk(sample, createManifest(sample, SAMPLE_REQUEST));
    const ticks = [];
    while (!walk.done) {
      walk.step();
      ticks.push(...walk.playback(walk.tick - 1).ticks);
    }
    const whole = playbackSchema.parse(run(sample, SAMPLE_REQUEST).playback());
    expect(ticks).toEqual(whole.ticks);
    expect(runResultSchema.parse(walk.result()).linkReasons).toHaveLength(whole.links.length);
  });
});

describe('the scope of a run', () => {
  it.each([
    [{ sources: ['Courier'] }, [1, 2]],
    [{ to: '2020-01-05' }, [0]],
    [{ from: '2020-01-06', includeUndated: true }, [1, 2, 3]],
  ])('%j', (scope, expected) => {
    expect(ranked(run(graph, { question, scope })).sort()).toEqual(expected.map(idOf));
  });

  it('finds a match that hundreds of better ones outside it would crowd out', () => {
    const crowded = graphOf([
      ...Array(1000).fill('crate'),
      { text: 'one crate among other words', source: 'Log' },
    ]);
    expect(ranked(run(crowded, { question: 'crate', scope: { sources: ['Log'] } }))).toEqual([idOf(1000)]);
  });
});

describe('guidance', () => {
  const cold = run(graph, { question });

  it('from the commons moves the ranking and changes the receipts', () => {
    const commons = {
      fragments: [
        [idOf(4), 30_000],
        [idOf(0), -30_000],
        ['gone-r1', 5],
      ],
      links: [],
    };
    const warm = run(graph, { question }, {}, { commons });
    expect(ranked(warm)[0]).toBe(idOf(4));
    expect(ranked(warm).slice(0, 2)).not.toContain(idOf(0));
    expect(run(graph, { question: 'zeppelin' }, {}, { commons }).result().outcome).toBe('no-match');
  });

  it('that is faint brings in nothing that the walk would not have found', () => {
    const rankedWith = (bias) =>
      ranked(run(graph, { question }, {}, { commons: { fragments: [[idOf(4), bias]], links: [] } }));
    expect(rankedWith(LEADING_BIAS - 1)).toEqual(ranked(cold));
    expect(rankedWith(LEADING_BIAS)).toContain(idOf(4));
  });

  it('on a link shows as a factor of the step across it', () => {
    const { link } = cold.result().corridors[0].steps[1];
    const warm = run(graph, { question }, {}, { commons: { fragments: [], links: [[link.id, 1000]] } });
    expect(warm.result().corridors[0].steps[1].factors.commons).toBe(0.1);
  });

  it('from a model adds starts and stances', () => {
    const judgements = {
      relevance: [[idOf(4), 10_000]],
      stances: [
        [idOf(4), 'supports'],
        [idOf(2), 'contradicts'],
      ],
    };
    const { corridors, contrary } = run(graph, { question: 'zeppelin' }, {}, { judgements }).result();
    expect(corridors[0].steps).toMatchObject([{ fragmentId: idOf(4), stance: 'supports' }]);
    expect(contrary).toEqual([
      { fragmentId: idOf(2), against: null, kind: 'contradicts', reason: expect.stringContaining('a model') },
    ]);
  });

  it("comes from a run's useful deposits, each backed by a tick", () => {
    const { fragmentIds, links, ticks } = cold.playback();
    expect(cold.deposits().map(({ id }) => id)).toEqual(
      expect.arrayContaining([idOf(0), idOf(1), links[0].id]),
    );
    for (const { id, tick } of cold.deposits()) {
      const reached = ticks[tick - 1].moves.flatMap(({ chosen }) => [
        fragmentIds[chosen?.fragment],
        links[chosen?.link]?.id,
      ]);
      expect(reached).toContain(id);
    }
  });
});
