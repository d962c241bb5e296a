import fc from 'fast-check';
import { markContribution } from '../contribution';
import {
  BrokenChainError,
  compareRows,
  depositRowsOf,
  EMPTY_CHAIN,
  LedgerState,
  openEntry,
  sealEntries,
} from '.';

const mark = (id, targetId = 'a-1') =>
  markContribution({
    id,
    contributorId: 'p',
    day: 1,
    hypothesisId: 'h',
    target: 'fragment',
    targetId,
    label: 'keep',
    topic: [],
  });
const events = ['1', '2', '3'].flatMap((id) => [
  { kind: 'contribution', contribution: mark(id) },
  { kind: 'verdict', contributionId: id, verdict: 'backed' },
]);
const entries = sealEntries(EMPTY_CHAIN, events, 'now');
const head = entries.at(-1);

it('reaches the same state in one step or in two', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: entries.length }), (cut) => {
      const stepped = new LedgerState()
        .advance(entries.slice(0, cut), entries[cut - 1])
        .advance(entries.slice(cut), head);
      expect(stepped).toEqual(new LedgerState().advance(entries, head));
    }),
    { seed: 1 },
  );
});

it.each([
  ['dropped', entries.toSpliced(2, 1), 'Entry 3 is missing.'],
  ['cut off', entries.slice(0, -1), 'Entry 6 is missing.'],
  ['edited', entries.with(2, { ...entries[2], body: entries[0].body }), 'Entry 3 has been edited.'],
  ['rewritten with fresh hashes', sealEntries(EMPTY_CHAIN, events, 'later'), 'they have been rewritten'],
])('takes in nothing of a chain with an entry %s', (_name, damaged, message) => {
  const state = new LedgerState();
  expect(() => state.advance(damaged, head)).toThrow(message);
  expect(state).toEqual(new LedgerState());
});

it('refuses an entry of a newer release', () => {
  expect(() => openEntry({ body: '{"version":2}' })).toThrow(BrokenChainError);
});

it('compares rows as sorting both sides would, and loses none', () => {
  const row = fc.tuple(fc.constantFrom('a-1', 'b-1'), fc.integer({ min: 1, max: 2 }));
  const rowsOf = (rows) => rows.map(([id, amount]) => ({ ...depositRowsOf(mark('1', id))[0], amount }));
  const sorted = (rows) =>
    rows
      .filter(Boolean)
      .map((each) => JSON.stringify(each))
      .sort();
  const side = fc.array(row, { maxLength: 4 }).map(rowsOf);
  fc.assert(
    fc.property(side, side, (claimed, recomputed) => {
      const pairs = compareRows(claimed, recomputed);
      expect(pairs.every(({ same }) => same)).toBe(sorted(claimed).join() === sorted(recomputed).join());
      expect(sorted(pairs.map((pair) => pair.claimed))).toEqual(sorted(claimed));
      expect(sorted(pairs.map((pair) => pair.recomputed))).toEqual(sorted(recomputed));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('keeps equal topics and deposits once, and changes no value', () => {
  const deposit = fc.record({
    target: fc.constantFrom('fragment', 'link'),
    id: fc.constantFrom('a-1', 'b-1'),
    amount: fc.integer({ min: 1, max: 12 }),
    tick: fc.constantFrom(1, 2, null),
  });
  const parts = fc.record({
    topic: fc.array(fc.tuple(fc.constantFrom('x', 'y'), fc.integer({ min: 1, max: 2 })), { maxLength: 2 }),
    deposits: fc.array(deposit, { minLength: 1 }),
  });
  fc.assert(
    fc.property(fc.array(parts, { minLength: 1 }), (some) => {
      const given = [...some, some[0]];
      const sealed = sealEntries(
        EMPTY_CHAIN,
        given.map((each, id) => ({ kind: 'contribution', contribution: { ...mark(`${id}`), ...each } })),
        'now',
      );
      const kept = new LedgerState()
        .advance(sealed, sealed.at(-1))
        .contributions()
        .map(({ contribution }) => contribution);
      expect(kept).toMatchObject(given);
      expect(kept.at(-1).topic).toBe(kept[0].topic);
      expect(kept.at(-1).deposits[0]).toBe(kept[0].deposits[0]);
    }),
    { seed: 1 },
  );
});

it('holds a whole claim only until its verdict', () => {
  const state = new LedgerState().advance(entries.slice(0, 3), entries[2]);
  expect([...state.unchecked.values()]).toEqual([mark('2')]);
});
