import type { Run, RunRequest, RunScoring, RunStatus } from '@trails/contracts';
import type { Prisma, SqlTenant } from '@trails/database';
import { SCORED_BY_KEYWORD } from '../models/score-sets';
import { found } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { ENDED_BY_UPGRADE, isOutdated } from './outdated-runs';

export const OPEN_STATUSES = ['queued', 'paused'];

export type RunScope = CaseScope & { runId: string };

/** A run without its large columns. */
export const runSummary = {
  omit: { manifest: true, receipts: true, playback: true, result: true },
  include: { author: { select: { id: true, name: true } } },
} as const;
export type RunSummaryRow = Omit<
  Prisma.RunGetPayload<typeof runSummary>,
  'workspaceId' | 'caseId' | 'authorId' | 'cold'
>;

export function toRun(row: RunSummaryRow): Run {
  const { id, hypothesisId, tick, hash, failure, graphVersion, parentRunId, archived, author } = row;
  const outdated = isOutdated(row);
  // Derived, so that it holds from the moment of any upgrade, with no pass over the stored runs.
  const isCutShort = outdated && OPEN_STATUSES.includes(row.status);
  return {
    id,
    hypothesisId,
    request: row.request as RunRequest,
    status: isCutShort ? 'cancelled' : (row.status as RunStatus),
    scoring: (row.scoring as RunScoring | null) ?? SCORED_BY_KEYWORD,
    tick,
    hash,
    failure: isCutShort ? ENDED_BY_UPGRADE : failure,
    outdated,
    graphVersion,
    parentRunId,
    archived,
    author,
    createdAt: row.createdAt.toISOString(),
  };
}

export async function getRunSummary({ sql }: SqlTenant, { caseId, runId }: RunScope): Promise<RunSummaryRow> {
  const rows = await sql<RunSummaryRow>`
    SELECT r.id, hypothesis_id AS "hypothesisId", parent_run_id AS "parentRunId", request, scoring, status, failure,
      graph_version AS "graphVersion", tick, target_tick AS "targetTick", hash, archived, r.created_at AS "createdAt",
      engine_version AS "engineVersion", json_build_object('id', u.id, 'name', u.name) AS author
    FROM runs r JOIN users u ON u.id = author_id WHERE case_id = ${caseId}::uuid AND r.id = ${runId}::uuid`;
  return found(rows.at(0), 'run');
}
