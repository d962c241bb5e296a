import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Pruning, RevertPreview, WardenRecord } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import { planRevert, type RevertEvent } from '@trails/ledger';
import { Ledger, LedgerBrokenError } from '../ledger/ledger';
import { lockCase } from '../platform/case-feed';
import { found, Refusal } from '../platform/refusal';
import type { CaseKey, CaseScope } from '../platform/scope';
import { getRunSummary, type RunScope } from '../runs/run-rows';
import { Enforcer } from './enforcer';
import { readNames } from './names';
import { RecordStore } from './record-store';

type DocumentScope = CaseScope & { documentId: string };

async function revertOf(
  { db }: Tenant,
  { caseId, documentId: id }: DocumentScope,
  kind: RevertEvent['kind'],
): Promise<RevertEvent> {
  found(await db.document.findFirst({ where: { caseId, id }, select: { id: true } }), 'document');
  return { kind, subject: { type: 'document', id } };
}

/** What admins can do to one case's commons, and what that means for the runs that read it. */
@Injectable()
export class CaseMeasuresService {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly enforcer: Enforcer,
    private readonly records: RecordStore,
  ) {}

  async previewByDocument(scope: DocumentScope, kind: RevertEvent['kind']): Promise<RevertPreview> {
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const ledgers = await this.enforcer.read(tenant, [scope.caseId]);
      const appends = planRevert(ledgers, await revertOf(tenant, scope, kind), randomUUID());
      const effects = await this.enforcer.preview(tenant, ledgers, appends);
      return { effects, names: (await readNames(tenant, [scope.caseId]))() };
    });
  }

  async applyByDocument(
    scope: DocumentScope,
    kind: RevertEvent['kind'],
    reason: string,
  ): Promise<WardenRecord> {
    const { workspaceId, caseId, userId: actorId } = scope;
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const ledgers = await this.enforcer.lockCase(tenant, caseId);
      const [id, revert] = [randomUUID(), await revertOf(tenant, scope, kind)];
      const effects = await this.enforcer.apply(tenant, ledgers, planRevert(ledgers, revert, id));
      if (effects.length === 0) throw new Refusal(409, `This document has no contribution to ${kind}.`);
      const action = kind === 'revert' ? 'reverted' : 'restored';
      return this.records.add(tenant, { id, kind, action, caseId, actorId, reason, revert, effects });
    });
  }

  async previewPruning({ workspaceId, caseId }: CaseKey, before: string): Promise<Pruning> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const { ids, ...sizes } = await this.findPrunable(tenant, caseId, before);
      return { runs: ids.length, ...sizes };
    });
  }

  async prune(
    scope: CaseScope,
    { before, reason }: { before: string; reason: string },
  ): Promise<WardenRecord> {
    const { workspaceId, caseId, userId: actorId } = scope;
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      await lockCase(tenant, caseId);
      const { ids } = await this.findPrunable(tenant, caseId, before);
      if (ids.length === 0) throw new Refusal(409, 'There is no run to prune from before that time.');
      await tenant.db
        .$executeRaw`UPDATE cold_runs SET manifest = NULL, receipts = NULL WHERE id = ANY(${ids}::uuid[])`;
      const fields = { caseId, actorId, reason, count: ids.length, effects: [] };
      return this.records.add(tenant, { id: randomUUID(), kind: 'pruning', action: 'pruned', ...fields });
    });
  }

  /** Worked out from the chain when asked, so a reinstatement lifts the flag by itself. */
  async revertedSources(scope: RunScope): Promise<{ contributions: number; contributors: string[] }> {
    const { workspaceId, caseId, runId } = scope;
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      await getRunSummary(tenant, scope);
      const read = await tenant.db.runInfluence.findMany({ where: { caseId, runId } });
      const state = read.length > 0 ? await this.ledger.read(tenant, caseId) : null;
      const reverted = read.filter((row) => state?.contribution(row.contributionId)?.status === 'reverted');
      const namesOf = await readNames(
        tenant,
        reverted.map((row) => row.contributorId),
      );
      return { contributions: reverted.length, contributors: Object.values(namesOf()) };
    });
  }

  private async findPrunable(
    tenant: Tenant,
    caseId: string,
    before: string,
  ): Promise<Omit<Pruning, 'runs'> & { ids: string[] }> {
    const old = await tenant.db.$queryRaw<{ id: string; bytes: number }[]>`
      SELECT id, pg_column_size(receipts) + coalesce(pg_column_size(manifest), 0) AS bytes FROM cold_runs
      WHERE case_id = ${caseId}::uuid AND created_at < ${new Date(before)} AND receipts IS NOT NULL`;
    const state = await this.ledger.read(tenant, caseId);
    if (!state) throw new LedgerBrokenError();
    const prunable = old.filter(({ id }) => state.contribution(id)?.status !== 'quarantined');
    return {
      ids: prunable.map(({ id }) => id),
      bytes: prunable.reduce((sum, { bytes }) => sum + bytes, 0),
      keptInQuarantine: old.length - prunable.length,
    };
  }
}
