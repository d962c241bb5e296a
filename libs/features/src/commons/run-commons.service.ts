import { Injectable } from '@nestjs/common';
import type { RunCommons, Warmth } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { ONE } from '@trails/graph';
import { holdingsOf, type Kind, type LedgerState } from '@trails/ledger';
import { Ledger } from '../ledger/ledger';
import { getRunSummary, type RunScope } from '../runs/run-rows';
import { peopleAmong, toShares } from './people';

const SOURCES_SHOWN = 20;

/** Says whose trails a run stood on, and what became of its own. */
@Injectable()
export class RunCommonsService {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
  ) {}

  async read(scope: RunScope): Promise<RunCommons> {
    const { workspaceId, caseId, runId } = scope;
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      await getRunSummary(tenant, scope);
      const reading = await tenant.db.runReading.findUnique({
        where: { runId },
        include: { influences: { orderBy: [{ amount: 'desc' }, { contributionId: 'asc' }] } },
      });
      const influences = reading?.influences ?? [];
      const twin = await tenant.db.coldRun.findUnique({ where: { runId }, select: { id: true } });
      const state = await this.ledger.read(tenant, caseId);
      return {
        state: (reading?.state ?? null) as Warmth | null,
        commonsVersion: reading?.commonsVersion ?? null,
        contribution: (twin && state?.contribution(twin.id)?.status) ?? null,
        contributors: await toShares(
          tenant,
          holdingsOf(influences.map((row) => ({ ...row, kind: row.kind as Kind }))),
        ),
        sources: await describeSources(tenant, caseId, influences, state),
      };
    });
  }
}

async function describeSources(
  tenant: Tenant,
  caseId: string,
  influences: Rows.RunInfluence[],
  state: LedgerState | null,
): Promise<RunCommons['sources']> {
  const total = influences.reduce((sum, { amount }) => sum + amount, 0);
  const shown = influences.slice(0, SOURCES_SHOWN);
  const ids = shown.map(({ contributionId }) => contributionId);
  const person = await peopleAmong(
    tenant,
    shown.map(({ contributorId }) => contributorId),
  );
  const origins = await tenant.db.$queryRaw<{ id: string; runId: string | null; question: string | null }[]>`
    SELECT id, run_id AS "runId", manifest ->> 'question' AS question
    FROM cold_runs WHERE case_id = ${caseId}::uuid AND id = ANY (${ids}::uuid[])
    UNION ALL
    SELECT m.id, NULL, h.text FROM marks m JOIN hypotheses h ON h.id = m.hypothesis_id
    WHERE m.case_id = ${caseId}::uuid AND m.id = ANY (${ids}::uuid[])`;
  return shown.map(({ contributionId, contributorId, kind, likeness, amount }) => {
    const origin = origins.find(({ id }) => id === contributionId);
    const contribution = state?.contribution(contributionId)?.contribution;
    const mark = contribution?.kind === 'mark' ? contribution : undefined;
    return {
      contributionId,
      contributor: person(contributorId),
      kind: kind as Kind,
      label: mark?.label ?? null,
      targetId: mark?.targetId ?? null,
      runId: origin?.runId ?? null,
      question: origin?.question ?? null,
      likeness: likeness / ONE,
      share: amount / total,
    };
  });
}
