import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Pruning, RevertPreview, WardenRecord } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { planRevert, type RevertEvent } from '@trails/ledger';
import { findRunReading, listUnprunedBefore, pruneColdRuns } from '../commons';
import { type CaseKey, type CaseScope, Refusal } from '../core';
import { type DocumentScope, findDocument } from '../documents';
import { Ledger, LedgerBrokenError } from '../ledger';
import { OffLoop } from '../off-loop';
import { getRun, type RunScope } from '../runs';
import { Enforcer } from './enforcer';
import { readNames } from './names';
import { Recorder } from './recorder';

async function revertOf(
  tx: Transaction,
  scope: DocumentScope,
  kind: RevertEvent['kind'],
): Promise<RevertEvent> {
  const { id } = await findDocument(tx, scope);
  return { kind, subject: { type: 'document', id } };
}

/** What admins can do to one case's commons, and what that means for the runs that read it. */
@Injectable()
export class CaseMeasuresService {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly enforcer: Enforcer,
    private readonly records: Recorder,
  ) {}

  @OffLoop()
  async previewByDocument(scope: DocumentScope, kind: RevertEvent['kind']): Promise<RevertPreview> {
    return this.database.inWorkspace(scope.workspaceId, async (tx) => {
      const ledgers = await this.enforcer.read(tx, [scope.caseId]);
      const appends = planRevert(ledgers, await revertOf(tx, scope, kind), randomUUID());
      const effects = await this.enforcer.preview(tx, ledgers, appends);
      return { effects, names: (await readNames(tx, [scope.caseId]))() };
    });
  }

  @OffLoop()
  async applyByDocument(
    scope: DocumentScope,
    kind: RevertEvent['kind'],
    reason: string,
  ): Promise<WardenRecord> {
    const { caseId, userId: actorId } = scope;
    return this.enforcer.onCase(scope, async (tx, ledgers) => {
      const [id, revert] = [randomUUID(), await revertOf(tx, scope, kind)];
      const effects = await this.enforcer.apply(tx, ledgers, planRevert(ledgers, revert, id));
      if (effects.length === 0) throw new Refusal(409, `This document has no contribution to ${kind}.`);
      const action = kind === 'revert' ? 'reverted' : 'restored';
      return this.records.add(tx, { id, kind, action, caseId, actorId, reason, revert, effects });
    });
  }

  @OffLoop()
  async previewPruning({ workspaceId, caseId }: CaseKey, before: string): Promise<Pruning> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const { ids, ...sizes } = await this.findPrunable(tx, caseId, before);
      return { runs: ids.length, ...sizes };
    });
  }

  @OffLoop()
  async prune(
    scope: CaseScope,
    { before, reason }: { before: string; reason: string },
  ): Promise<WardenRecord> {
    const { caseId, userId: actorId } = scope;
    return this.database.inCase(scope, async (tx) => {
      const { ids } = await this.findPrunable(tx, caseId, before);
      if (ids.length === 0) throw new Refusal(409, 'There is no run to prune from before that time.');
      await pruneColdRuns(tx, ids);
      const fields = { caseId, actorId, reason, count: ids.length, effects: [] };
      return this.records.add(tx, { id: randomUUID(), kind: 'pruning', action: 'pruned', ...fields });
    });
  }

  /** Worked out from the chain when asked, so a reinstatement lifts the flag by itself. */
  @OffLoop()
  async revertedSources(scope: RunScope): Promise<{ contributions: number; contributors: string[] }> {
    const { workspaceId, caseId, runId } = scope;
    return this.database.inWorkspace(workspaceId, async (tx) => {
      await getRun(tx, scope);
      const read = (await findRunReading(tx, runId))?.influences ?? [];
      const state = read.length > 0 ? await this.ledger.read(tx, caseId) : null;
      const reverted = read.filter((row) => state?.contribution(row.contributionId)?.status === 'reverted');
      const namesOf = await readNames(
        tx,
        reverted.map((row) => row.contributorId),
      );
      return { contributions: reverted.length, contributors: Object.values(namesOf()) };
    });
  }

  private async findPrunable(
    tx: Transaction,
    caseId: string,
    before: string,
  ): Promise<Omit<Pruning, 'runs'> & { ids: string[] }> {
    const old = await listUnprunedBefore(tx, caseId, new Date(before));
    const state = await this.ledger.read(tx, caseId);
    if (!state) throw new LedgerBrokenError();
    const prunable = old.filter(({ id }) => state.contribution(id)?.status !== 'quarantined');
    return {
      ids: prunable.map(({ id }) => id),
      bytes: prunable.reduce((sum, { bytes }) => sum + bytes, 0),
      keptInQuarantine: old.length - prunable.length,
    };
  }
}
