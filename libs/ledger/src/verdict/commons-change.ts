import { hash } from 'node:crypto';
import type { CommonsChange, CommonsTotals, LedgerEvent } from '@trails/contracts';
import { compareText } from '@trails/graph';
import { type LedgerState, raisesVersion } from '../chain';
import type { Counted } from '../fold';

const TARGETS_SHOWN = 20;

function summarise(version: number, counted: readonly Counted[]): CommonsTotals {
  const ids = counted.map(({ id }) => id).sort();
  return {
    version,
    contributions: counted.length,
    deposits: counted.reduce((sum, { deposits }) => sum + deposits.length, 0),
    digest: hash('sha256', `counted ${ids.join(' ')}`),
  };
}

function mostChanged(
  moved: readonly Counted[],
  sides: Record<'before' | 'after', readonly Counted[]>,
): CommonsChange['targets'] {
  const targets = new Map<string, CommonsChange['targets'][number]>();
  for (const { deposits } of moved) {
    for (const { target, id } of deposits) targets.set(id, { target, id, before: 0, after: 0 });
  }
  if (targets.size === 0) return [];
  for (const side of ['before', 'after'] as const) {
    for (const { deposits } of sides[side]) {
      for (const { id, amount } of deposits) {
        const sums = targets.get(id);
        if (sums) sums[side] += amount;
      }
    }
  }
  const size = ({ before, after }: CommonsChange['targets'][number]): number => Math.abs(after - before);
  return [...targets.values()]
    .sort((left, right) => size(right) - size(left) || compareText(left.id, right.id))
    .slice(0, TARGETS_SHOWN);
}

/** What one of the Warden's plans would do to a case, and the ids of the contributions that stop counting. */
export function foreseeChange(
  state: LedgerState,
  events: LedgerEvent[],
): { change: CommonsChange; withdrawnIds: string[] } {
  const revert = events.find((event) => event.kind === 'revert' || event.kind === 'restore');
  const changed = revert ? state.changedBy(revert) : [];
  const sides = { before: state.counted, after: state.countedWith(changed) };
  const counts = (id: string): boolean => state.contribution(id)?.status === 'counted';
  const moved = changed
    .filter(({ contribution, status }) => (status === 'counted') !== counts(contribution.id))
    .map(({ contribution }) => contribution);
  return {
    change: {
      contributions: moved.length,
      before: summarise(state.version, sides.before),
      after: summarise(state.version + events.filter(raisesVersion).length, sides.after),
      targets: mostChanged(moved, sides),
    },
    withdrawnIds: moved.map(({ id }) => id).filter(counts),
  };
}
