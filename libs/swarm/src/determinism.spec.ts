import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import fc from 'fast-check';
import {
  createManifest,
  firstDifferentTick,
  FITTED_WEIGHTS,
  manifestHash,
  Scorer,
  splitReceipts,
  Terrain,
  Walk,
} from '.';
import { ReceiptLog } from './record/receipt-log';
import { run, SAMPLE_REQUEST, sampleGraph } from './testing/sample-case';
import { createColony } from './tick/colony';
import { forage } from './tick/forage';
import { reduce } from './tick/reduce';

/** If this changes, stored runs no longer replay: raise ENGINE_VERSION, or BUILDER_VERSION, with it. */
const GOLDEN_HASH = '9b9378956fff88f03fc3280dfdf7c91ac6f9af69e810f24aa1075e3ea4c999bd';

const graph = sampleGraph();
const manifest = createManifest(graph, SAMPLE_REQUEST);
const golden = new Walk(graph, manifest).finish();

describe('determinism', () => {
  it('gives the pinned hash on every machine and Node version', () => {
    expect(golden.headHash()).toBe(GOLDEN_HASH);
  });

  it('gives the same bytes in another process, under another locale and time zone', () => {
    const env = { ...process.env, LC_ALL: 'tr_TR.UTF-8', TZ: 'Asia/Kathmandu' };
    const printed = execFileSync(process.execPath, [join(__dirname, 'testing/print-receipts.js')], { env });
    expect(printed.length).toBeGreaterThan(1000);
    expect(firstDifferentTick(printed, golden.receipts())).toBeNull();
  }, 60_000);

  it('gives the same bytes in any order of foraging and of proposals', () => {
    const order = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
    fc.assert(
      fc.property(fc.array(order, { minLength: manifest.ticks, maxLength: manifest.ticks }), (orders) => {
        const colony = createColony(new Scorer(new Terrain(graph, manifest), FITTED_WEIGHTS));
        const log = new ReceiptLog(manifestHash(manifest), colony.scorer);
        for (const agents of orders)
          log.append(
            reduce(
              colony,
              agents.map((agent) => forage(colony, agent)),
            ),
          );
        expect(firstDifferentTick(log.bytes(), golden.receipts())).toBeNull();
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('is not disturbed by other runs that are stepped on the same graph', () => {
    const [own, other] = [manifest, createManifest(graph, { question: 'Who lost a key?', seed: 'x' })].map(
      (each) => new Walk(graph, each),
    );
    while (!own.done) for (const walk of [other, own]) walk.step();
    expect(own.result()).toEqual(golden.result());
    expect(own.headHash()).toBe(golden.headHash());
  });

  it('survives a store that reorders keys', () => {
    const reversed = (_, value) =>
      value?.constructor?.name === 'Object' ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const stored = JSON.parse(JSON.stringify(manifest, reversed));
    expect(new Walk(sampleGraph(), stored).finish().headHash()).toBe(golden.headHash());
  });

  it('makes other moves on another seed', () => {
    const moves = (walk) => {
      const { ticks, fragmentIds } = walk.playback();
      return ticks.map((tick) => tick.moves.map(({ chosen }) => fragmentIds[chosen.fragment]));
    };
    expect(moves(run(graph, { ...SAMPLE_REQUEST, seed: 'other' }))).not.toEqual(moves(golden));
  });

  it('chains each receipt to the one before, from the manifest on', () => {
    let previous = manifestHash(manifest);
    const hashes = splitReceipts(golden.receipts()).map((receipt) => {
      previous = createHash('sha256').update(previous, 'hex').update(receipt.subarray(0, -32)).digest('hex');
      expect(Buffer.from(receipt.subarray(-32)).toString('hex')).toBe(previous);
      return previous;
    });
    expect(hashes).toEqual(golden.playback().ticks.map(({ hash }) => hash));
  });

  it('names the first tick that was altered or is missing', () => {
    const receipts = splitReceipts(golden.receipts());
    expect(firstDifferentTick(Buffer.concat(receipts.slice(0, 4)), golden.receipts())).toBe(5);
    receipts[2][20] ^= 1;
    expect(firstDifferentTick(golden.receipts(), Buffer.concat(receipts))).toBe(3);
  });

  it('refuses another graph, engine or weights', () => {
    expect(() => new Walk(graph, manifest, { ...FITTED_WEIGHTS, features: {} })).toThrow('other weights');
    expect(() => new Walk(graph, { ...manifest, graphHash: '0' })).toThrow('another version of the evidence');
    expect(() => new Walk(graph, { ...manifest, engineVersion: 99 })).toThrow('engine version 99');
  });
});
