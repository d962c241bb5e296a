import type { Run, RunRequest, RunScoring, RunStatus } from '@trails/contracts';
import type { Prisma, Tenant } from '@trails/database';
import { SCORED_BY_KEYWORD } from '../models/score-sets';
import { found } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';

export type RunScope = CaseScope & { runId: string };

/** A run without its large columns. */
export const runSummary = {
  omit: { manifest: true, receipts: true, playback: true, result: true },
  include: { author: { select: { id: true, name: true } } },
} as const;
export type RunSummaryRow = Prisma.RunGetPayload<typeof runSummary>;

export function toRun(row: RunSummaryRow): Run {
  const { id, hypothesisId, tick, hash, failure, graphVersion, parentRunId, archived, author } = row;
  return {
    id,
    hypothesisId,
    request: row.request as RunRequest,
    status: row.status as RunStatus,
    scoring: (row.scoring as RunScoring | null) ?? SCORED_BY_KEYWORD,
    tick,
    hash,
    failure,
    graphVersion,
    parentRunId,
    archived,
    author,
    createdAt: row.createdAt.toISOString(),
  };
}

export async function getRunSummary({ db }: Tenant, { caseId, runId }: RunScope): Promise<RunSummaryRow> {
  return found(await db.run.findFirst({ where: { caseId, id: runId }, ...runSummary }), 'run');
}
