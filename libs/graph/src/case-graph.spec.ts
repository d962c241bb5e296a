import fc from 'fast-check';
import { buildGraph, buildSegment, caseFileToDocument, graphToCaseFile, prepareEdit, validateGraph } from '.';
import { withoutPause } from './building/steps';
import { documentOf, graphOf, idOf, linkBetween } from './testing/graph-of';

const TEXTS = [
  'The night shift was led by Ines Harrow.',
  'Ines Harrow is a pilot from Brindle Quay.',
  'A crate was seen at Brindle Quay on Monday.',
  'Nobody has fed the cat.',
];

describe('buildGraph', () => {
  it('is the same in any order of segments, and counts a repeated document once', () => {
    const segments = TEXTS.map((text, at) => buildSegment(documentOf([text], `doc${at}`)));
    const describeAll = (graph) => [graph.hash, TEXTS.map((_, at) => graph.links(at, 10))];
    fc.assert(
      fc.property(fc.shuffledSubarray(segments, { minLength: segments.length }), (shuffled) => {
        expect(describeAll(buildGraph([...shuffled, shuffled[0]]))).toEqual(
          describeAll(buildGraph(segments)),
        );
      }),
      { seed: 1, numRuns: 20 },
    );
    expect(buildGraph(segments.slice(1)).hash).not.toBe(buildGraph(segments).hash);
  });

  it('links a shared name both ways, more strongly toward the fragment that is about it', () => {
    const graph = graphOf(TEXTS);
    const [toward, back] = [linkBetween(graph, 0, 1), linkBetween(graph, 1, 0)];
    expect(toward).toMatchObject({ id: back.id, type: 'shared-name', reason: 'both name Ines Harrow' });
    expect(toward.strength).toBeGreaterThan(back.strength);
    expect(graph.links(3, 10)).toEqual([]);
  });

  it('links neighbouring passages of running text, but not neighbouring rows', () => {
    const passages = ['Alpha.', 'Beta.'].map((text, at) => ({
      text,
      locator: { start: at * 7, end: at * 7 + 6 },
    }));
    expect(buildGraph([buildSegment({ id: 'a', passages })]).links(0, 5)).toMatchObject([
      { type: 'adjacent' },
    ]);
    expect(graphOf(['Alpha.', 'Beta.']).links(0, 5)).toEqual([]);
  });

  it.each([
    ['an id in lower-case text', 'we paid invoice zx9041 today', 'i think zx9041 was cancelled'],
    ['Chinese', '王小明昨天到了', '我们认识王小明'],
    ['Russian', 'Вчера звонил Игорь Волков', 'Это машина Игоря Волкова'],
    ['Arabic', 'وصل خالد أمس', 'اتصلت الشرطة مع خالد'],
  ])('links %s', (_, one, other) => {
    expect(linkBetween(graphOf([one, other, ...TEXTS]), 0, 1)).toBeDefined();
  });

  it('links on an account number that many fragments have, but not on a year or a round sum', () => {
    const linksOn = (figure) => graphOf(Array(10).fill(`It was by wire, ${figure}.`)).links(0, 20);
    expect(linksOn('48151623')[0].reason).toBe('both give the number 48151623');
    for (const figure of ['1998', '25000']) expect(JSON.stringify(linksOn(figure))).not.toContain(figure);
  });

  it('keeps a hub from flooding the graph', () => {
    const graph = graphOf([...Array(200).fill('We met at Acme Works.'), 'Acme Works is a foundry.']);
    expect(graph.links(0, 100).map(({ to }) => to)).toEqual([idOf(200)]);
  });
});

describe('edits', () => {
  const ends = { from: idOf(0), to: idOf(1) };

  it('draw, retype and cut links, the last one winning', () => {
    const draw = { kind: 'draw-link', ...ends, type: 'causes', strength: 0.4, reason: 'says the log' };
    const cut = { kind: 'cut-link', from: ends.to, to: ends.from };
    expect(graphOf(TEXTS, [cut, draw]).links(0, 10)).toMatchObject([{ type: 'causes', strength: 0.4 }]);
    expect(graphOf(TEXTS, [draw, cut]).links(0, 10)).toEqual([]);
    expect(graphOf(TEXTS, [cut]).hash).not.toBe(graphOf(TEXTS).hash);
  });

  it('are inert when their target is absent', () => {
    const edits = [
      { kind: 'cut-link', from: idOf(0), to: 'gone-r1' },
      prepareEdit({ kind: 'merge-names', names: ['Nobody Known', 'Ines Harrow'] }),
    ];
    expect(graphOf(TEXTS, edits).links(0, 10)).toEqual(graphOf(TEXTS).links(0, 10));
  });

  it('merge and split names', () => {
    const texts = [...TEXTS, 'They call the courier Magpie.'];
    const merged = graphOf(texts, [prepareEdit({ kind: 'merge-names', names: ['Ines Harrow', 'MAGPIE'] })]);
    expect(linkBetween(merged, 4, 1).reason).toBe('both name Ines Harrow');
    const split = graphOf(texts, [
      prepareEdit({ kind: 'split-name', name: 'Ines Harrow', fragmentIds: [idOf(0)] }),
    ]);
    expect([linkBetween(split, 0, 1), linkBetween(split, 1, 0)].map((link) => link.type)).toEqual([
      'shared-surname',
      'shared-surname',
    ]);
  });

  it("correct a source, and let a document's own reliability beat its outlet's", () => {
    const describe = { kind: 'describe-document', documentId: 'doc', source: 'Courier', date: '2020-02-02' };
    const rate = { kind: 'rate-source', source: 'Courier', reliability: 0.2 };
    expect(graphOf(TEXTS, [rate, describe]).fragment(0)).toMatchObject({
      date: '2020-02-02',
      reliability: 0.2,
    });
    expect(graphOf(TEXTS, [{ ...describe, reliability: 0.9 }, rate]).fragment(0).reliability).toBe(0.9);
  });
});

describe('case files', () => {
  const link = { from: 'a', to: 'b', type: 'causes', strength: 0.8, reason: 'the log says so' };
  const caseFile = {
    format: 'pheromone-trails-case',
    version: 1,
    title: 'A case',
    fragments: ['a', 'b', 'c'].map((id) => ({ id, text: `${id}${id}${id}`, reliability: 0.5, kind: 'log' })),
    links: [link],
    hypotheses: [{ text: 'Why?' }],
  };
  const load = (file) => buildGraph([buildSegment(caseFileToDocument('doc', file))]);

  it('export what was imported', () => {
    expect(withoutPause(graphToCaseFile(load(caseFile)))).toMatchObject({
      fragments: caseFile.fragments,
      links: [link],
    });
  });

  it('are checked for dangling links and unreachable fragments', () => {
    expect(
      withoutPause(validateGraph(load({ ...caseFile, links: [link, { ...link, to: 'z' }] }))),
    ).toMatchObject([
      { kind: 'dangling-link', subject: 'a -> z' },
      { kind: 'unreachable-fragment', subject: idOf(2), message: expect.stringContaining('"c"') },
    ]);
  });
});
