import { buildGraph, buildSegment, encodeSegment } from '@trails/graph';
import { createManifest, splitReceipts, Walk } from '@trails/swarm';
import fc from 'fast-check';
import { runContribution } from '../contribution';
import { checkRun, PackError, readPack, recordOf, writeRunBundle } from '.';
import { writePack } from './pack';

const texts = [
  'Orla Quill signed out the violins.',
  'Orla Quill drives for Brandt Haulage.',
  'Brandt Haulage paid for a berth.',
];
const segmentOf = (lines) =>
  buildSegment({ id: 'doc', passages: lines.map((text, at) => ({ text, locator: { line: at + 1 } })) });
const graph = buildGraph([segmentOf(texts)]);
const manifest = createManifest(graph, {
  question: 'Who signed out the violins and paid for a berth?',
  seed: '1',
});
const run = recordOf(new Walk(graph, manifest).finish());
const evidence = {
  segments: new Map([['doc', encodeSegment(segmentOf(texts))]]),
  edits: [],
  names: { doc: ['a.txt'] },
};
const bundle = [...writeRunBundle(run, evidence)].join('');

function isIntact(bytes) {
  try {
    return readPack(bytes).intact;
  } catch (error) {
    if (error instanceof PackError) return false;
    throw error;
  }
}

describe('a pack', () => {
  it('gives back a segment that spans several lines', () => {
    const large = Buffer.alloc(2_000_001, 'evidence');
    const lines = [...writePack({ a: 1 }, new Map([['doc', large]]))];
    const { header, segments, intact } = readPack(Buffer.from(lines.join('')));
    expect([lines.length, header, intact, large.equals(segments[0])]).toEqual([5, { a: 1 }, true, true]);
  });

  it('is the same with a byte order mark and Windows line ends', () => {
    const saved = Buffer.from(`\uFEFF${bundle.replaceAll('\n', '\r\n')}\r\n`);
    expect(readPack(saved)).toEqual({ ...readPack(Buffer.from(bundle)), intact: true });
  });

  it('notices any flipped bit, cut or added line', () => {
    const bytes = Buffer.from(bundle);
    fc.assert(
      fc.property(fc.nat(bytes.length - 2), fc.nat(7), (at, bit) => {
        const flipped = Buffer.from(bytes);
        flipped[at] ^= 1 << bit;
        return !isIntact(flipped) && !isIntact(bytes.subarray(0, at));
      }),
      { seed: 4, numRuns: 500 },
    );
    expect(isIntact(Buffer.from(`${bundle}{}\n`))).toBe(false);
  });
});

describe('checking a run', () => {
  it('finds a whole run the same, and one that was paused', () => {
    const paused = new Walk(graph, manifest);
    paused.step();
    expect(checkRun(graph, run)).toMatchObject({ outcome: 'same', recomputedHash: run.hash });
    expect(checkRun(graph, recordOf(paused)).outcome).toBe('same');
  });

  it('names the first tick that differs, or that is missing', () => {
    const ticks = splitReceipts(run.receipts).map((receipt) => Buffer.from(receipt));
    const firstDifference = (receipts) =>
      checkRun(graph, { ...run, receipts: Buffer.concat(receipts) }).firstDifferentTick;
    expect(firstDifference(ticks.slice(0, 3))).toBe(4);
    ticks[2][20] ^= 1;
    expect(firstDifference(ticks)).toBe(3);
  });

  it.each([
    ['another seed', { manifest: { ...manifest, seed: '2' } }, 'different', /tick 1/],
    ['another hash', { hash: 'beef' }, 'different', /hash/],
    [
      'another ranking',
      { outline: { ...run.outline, ranking: run.outline.ranking.toReversed() } },
      'different',
      /ranking/,
    ],
    ['other evidence', { manifest: { ...manifest, graphHash: 'beef' } }, 'different', /evidence/],
    [
      'a run that only claims another engine',
      { manifest: { ...manifest, engineVersion: 0 } },
      'different',
      /do not lead/,
    ],
  ])('says so for %s', (_, change, outcome, reason) => {
    expect(checkRun(graph, { ...run, ...change })).toMatchObject({
      outcome,
      reason: expect.stringMatching(reason),
    });
  });
});

it("keeps the question out of a run's contribution, and salts its hashes by case", () => {
  const cold = { id: 'id', contributorId: 'ada', manifest, receipts: run.receipts, deposits: [] };
  const [one, other] = ['one', 'other'].map((salt) => runContribution(salt, cold));
  expect(JSON.stringify(one)).not.toMatch(/violin|berth|sign/);
  const hashes = ({ topic, manifestHash, receiptsHash }) => [
    ...topic.map(([term]) => term),
    manifestHash,
    receiptsHash,
  ];
  expect(hashes(one).length).toBeGreaterThan(4);
  expect(hashes(one).filter((hash) => hashes(other).includes(hash))).toEqual([]);
});
