import type { Run, RunStatus } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import type { CaseScope } from '../core';
import { type PersonLookup, readPeople } from '../directory';
import { SCORED_BY_KEYWORD } from '../models';
import { ENDED_BY_UPGRADE, isOutdated } from './outdated-runs';
import { OPEN_STATUSES, type RunRow } from './run.store';

export type RunScope = CaseScope & { runId: string };

export function toRun(row: RunRow, personOf: PersonLookup): Run {
  const { id, hypothesisId, tick, hash, failure, graphVersion, parentRunId, archived } = row;
  const outdated = isOutdated(row);
  // Derived, so that it holds from the moment of any upgrade, with no pass over the stored runs.
  const isCutShort = outdated && OPEN_STATUSES.includes(row.status);
  return {
    id,
    hypothesisId,
    request: row.request,
    status: isCutShort ? 'cancelled' : (row.status as RunStatus),
    scoring: row.scoring ?? SCORED_BY_KEYWORD,
    tick,
    hash,
    failure: isCutShort ? ENDED_BY_UPGRADE : failure,
    outdated,
    graphVersion,
    parentRunId,
    archived,
    author: personOf(row.authorId),
    createdAt: row.createdAt.toISOString(),
  };
}

export async function describeRun(tx: Transaction, row: RunRow): Promise<Run> {
  return toRun(row, await readPeople(tx, [row.authorId]));
}
