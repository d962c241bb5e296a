import type { PushedOut } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import type { Counted, Displacement } from '@trails/ledger';
import { readPeople } from '../directory';
import { citeFragments, type Follow, readFollower } from '../documents';
import { findDisplaced } from './run-reading.store';

function blame(
  { fragmentId, rejected, lifted }: Displacement,
  read: Counted[],
  follow: Follow,
): { cause: PushedOut['cause']; personIds: string[] } {
  const [sign, targets] = rejected.length > 0 ? [-1, rejected.map(follow)] : [1, lifted.map(follow)];
  const behind = read.filter(({ deposits }) =>
    deposits.some(({ id, amount }) => sign * amount > 0 && targets.includes(follow(id))),
  );
  // Runs weigh so little beside marks that they are named only where no mark had a part.
  const marks = behind.filter(({ kind }) => kind === 'mark');
  const personIds = [
    ...new Set((marks.length > 0 ? marks : behind).map(({ contributorId }) => contributorId)),
  ];
  if (sign < 0) return { cause: rejected.includes(fragmentId) ? 'rejected' : 'chain-rejected', personIds };
  return { cause: marks.length > 0 ? 'others-marked' : 'runs', personIds };
}

/** What the commons pushed out of a run, and which of the contributions that it read did so. */
export async function describePushedOut(
  tx: Transaction,
  { caseId, id: runId, graphVersion }: { caseId: string; id: string; graphVersion: number | null },
  read: Counted[],
): Promise<PushedOut[]> {
  const displaced = await findDisplaced(tx, runId);
  if (displaced.length === 0) return [];
  // A contribution keeps the ids that it was made on, and the run those of its own day.
  const follow = await readFollower(tx, caseId, [
    ...displaced.flatMap(({ rejected, lifted }) => [...rejected, ...lifted]),
    ...read.flatMap(({ deposits }) => deposits.map(({ id }) => id)),
  ]);
  const person = await readPeople(
    tx,
    read.map(({ contributorId }) => contributorId),
  );
  const fragments = await citeFragments(
    tx,
    caseId,
    displaced.map(({ fragmentId }) => fragmentId),
    graphVersion,
  );
  return displaced.flatMap((each) => {
    const fragment = fragments.find(({ id }) => id === each.fragmentId);
    const { cause, personIds } = blame(each, read, follow);
    return fragment ? { fragment, wasCited: each.wasCited, cause, by: personIds.map(person) } : [];
  });
}
