import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { buildGraph, buildSegment, decodeSegment, encodeGraphIndex, prepareEdit, segmentFragments } from '.';
import { documentOf } from './testing/graph-of';

const WORDS = [
  'Ines Harrow',
  'Tomas Harrow',
  'Brindle Quay Board (BQB)',
  'BQB',
  'paid',
  'the',
  'crate',
  'is',
  '.',
  '倉庫',
];
const textArbitrary = fc.array(fc.constantFrom(...WORDS), { maxLength: 12 }).map((words) => words.join(' '));

function observe(graph) {
  const cues = graph.cues(WORDS.join(' '));
  const probes = cues.flatMap((cue) => graph.probe(cue) ?? []);
  const fragments = Array.from({ length: graph.fragmentCount }, (_, at) => [
    graph.links(at, 50),
    graph.namesIn(at),
    graph.matcher.match(probes, at),
    graph.revisions.latest(at),
  ]);
  return [graph.hash, cues, graph.matcher.shortlist(probes, { best: 5, joins: 5 }), fragments];
}

describe('a stored index', () => {
  const segments = [buildSegment(documentOf(['Ines Harrow paid.', 'Tomas Veldt met Ines Harrow.']))];
  const index = encodeGraphIndex(buildGraph(segments));

  it('gives the graph that a rebuild gives, wherever its bytes lie in memory', () => {
    const edits = [prepareEdit({ kind: 'split-name', name: 'Ines Harrow', fragmentIds: ['doc0-r1'] })];
    fc.assert(
      fc.property(fc.array(fc.array(textArbitrary), { maxLength: 4 }), fc.nat(3), (documents, offset) => {
        const built = documents.map((texts, at) => buildSegment(documentOf(texts, `doc${at}`)));
        const rebuilt = buildGraph(built, edits);
        const bytes = Buffer.concat([Buffer.alloc(offset), encodeGraphIndex(rebuilt)]).subarray(offset);
        const loaded = buildGraph(built, edits, bytes);
        expect(loaded.usedStoredIndex).toBe(true);
        expect(observe(loaded)).toEqual(observe(rebuilt));
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('is passed over when it is damaged, cut short or of another graph', () => {
    const damaged = Uint8Array.from(index, (byte, at) => (at === 100 ? byte ^ 1 : byte));
    const stale = encodeGraphIndex(buildGraph([]));
    for (const bytes of [damaged, index.subarray(0, 200), new Uint8Array(), stale]) {
      const graph = buildGraph(segments, [], bytes);
      expect(graph.usedStoredIndex).toBe(false);
      expect(observe(graph)).toEqual(observe(buildGraph(segments)));
    }
  });
});

describe('the stored files of format 1', () => {
  const read = (name) => readFileSync(join(__dirname, 'testing', name));
  const segment = decodeSegment(read('segment-v1.bin'));

  it('open as the segment that was written', () => {
    expect(segmentFragments(segment)[1]).toMatchObject({ id: 'doc-r2', text: 'Ines Harrow is a pilot.' });
  });

  // A failure here means that the builder has changed: raise BUILDER_VERSION, which retires stored indexes.
  it('open as the graph that is built today', () => {
    const loaded = buildGraph([segment], [], read('index-v1.bin'));
    expect(loaded.usedStoredIndex).toBe(true);
    expect(observe(loaded)).toEqual(observe(buildGraph([segment])));
    expect(loaded.links(0, 1)).toMatchObject([{ reason: 'both name Ines Harrow' }]);
  });
});
