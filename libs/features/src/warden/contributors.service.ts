import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Contributor, RevertPreview, WardenRecord, WorkspaceRole } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { type Ledgers, type LedgerState, planRevert, type RevertEvent } from '@trails/ledger';
import { checkAccess } from '../access';
import { countLiveTokens, MembersService } from '../accounts';
import { Refusal, type WorkspaceScope } from '../core';
import { getMember, listCasesFor, type Member } from '../directory';
import { OffLoop } from '../off-loop';
import { countQueuedRuns } from '../runs';
import { casesOf, Enforcer } from './enforcer';
import { readNames } from './names';
import { type NewRecord, Recorder } from './recorder';

/** An admin (`userId`) acting on a person. */
export type Measure = WorkspaceScope & { personId: string; reason: string };

type Outcome = Pick<NewRecord, 'kind' | 'action' | 'effects' | 'revert'>;
interface Locked {
  tx: Transaction;
  member: Member;
  ledgers: Ledgers;
  recordId: string;
}

const allOf = (id: string, kind: RevertEvent['kind']): RevertEvent => ({
  kind,
  subject: { type: 'contributor', id },
});

function countByStatus(state: LedgerState, personId: string): Contributor['cases'][number]['counts'] {
  const counts = { pending: 0, counted: 0, reverted: 0, quarantined: 0, unverifiable: 0 };
  for (const { contribution, status } of state.contributions()) {
    if (contribution.contributorId === personId) counts[status] += 1;
  }
  return counts;
}

/** What admins can do about one contributor. Each measure is one transaction and leaves one record. */
@Injectable()
export class ContributorsService {
  constructor(
    private readonly database: Database,
    private readonly enforcer: Enforcer,
    private readonly records: Recorder,
    private readonly members: MembersService,
  ) {}

  @OffLoop()
  async read(workspaceId: string, userId: string): Promise<Contributor> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const { user, role, revokedReason, removedAt } = await getMember(tx, userId);
      const ledgers = await this.enforcer.read(tx, await casesOf(tx, userId));
      const cases = await listCasesFor(tx, userId, { ids: [...ledgers.keys()] });
      return {
        id: userId,
        name: user.name,
        email: user.email,
        role: role as WorkspaceRole,
        revokedReason,
        removed: removedAt !== null,
        tokenCount: await countLiveTokens(tx, userId),
        queuedRunCount: await countQueuedRuns(tx, userId),
        cases: cases.map(({ id: caseId, title, members }) => {
          const state = ledgers.get(caseId);
          return {
            caseId,
            title,
            role: members.at(0)?.role ?? null,
            counts: state ? countByStatus(state, userId) : null,
          };
        }),
      };
    });
  }

  @OffLoop()
  async preview(workspaceId: string, personId: string, kind: RevertEvent['kind']): Promise<RevertPreview> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      await getMember(tx, personId);
      const ledgers = await this.enforcer.read(tx, await casesOf(tx, personId));
      const appends = planRevert(ledgers, allOf(personId, kind), randomUUID());
      const effects = await this.enforcer.preview(tx, ledgers, appends);
      return { effects, names: (await readNames(tx, [...appends.keys()]))() };
    });
  }

  @OffLoop()
  async revoke(measure: Measure): Promise<WardenRecord> {
    if (measure.personId === measure.userId) throw new Refusal(409, 'You cannot revoke yourself.');
    return this.take(measure, async ({ tx, member }) => {
      if (member.revokedReason !== null) throw new Refusal(409, 'Their write access is already revoked.');
      await this.enforcer.setRevoked(tx, measure.personId, measure.reason);
      return { kind: 'revocation', action: 'revoked', effects: [] };
    });
  }

  @OffLoop()
  async revert(measure: Measure): Promise<WardenRecord> {
    return this.take(measure, async (locked) => {
      const done = await this.applyToAll(locked, allOf(measure.personId, 'revert'));
      if (done.effects.length === 0) throw new Refusal(409, 'They have no contribution left to revert.');
      return { kind: 'revert', action: 'reverted', ...done };
    });
  }

  @OffLoop()
  async reinstate(measure: Measure): Promise<WardenRecord> {
    if (measure.personId === measure.userId) throw new Refusal(403, 'Another admin must reinstate you.');
    return this.take(measure, async (locked) => {
      const done = await this.applyToAll(locked, allOf(measure.personId, 'restore'));
      if (done.effects.length === 0 && locked.member.revokedReason === null) {
        throw new Refusal(409, 'They are not revoked, and nothing of theirs is reverted.');
      }
      await this.enforcer.setRevoked(locked.tx, measure.personId, null);
      return { kind: 'reinstatement', action: 'reinstated', ...done };
    });
  }

  @OffLoop()
  async remove(measure: Measure): Promise<WardenRecord> {
    return this.take(measure, async ({ tx }) => {
      await this.members.removeIn(tx, measure, measure.personId);
      return { kind: 'removal', action: 'removed', effects: [] };
    });
  }

  private async applyToAll(
    { tx, ledgers, recordId }: Locked,
    revert: RevertEvent,
  ): Promise<Pick<Outcome, 'revert' | 'effects'>> {
    return {
      revert,
      effects: await this.enforcer.apply(tx, ledgers, planRevert(ledgers, revert, recordId)),
    };
  }

  private async take(
    { workspaceId, userId: actorId, personId, reason }: Measure,
    act: (locked: Locked) => Promise<Outcome>,
  ): Promise<WardenRecord> {
    return this.enforcer.onPerson(workspaceId, personId, async (tx, ledgers) => {
      // Of two admins who revoke each other at once, the second is refused here.
      const refusal = await checkAccess(tx, 'workspace:admin', { userId: actorId });
      if (refusal) throw refusal;
      const recordId = randomUUID();
      const outcome = await act({ tx, member: await getMember(tx, personId), ledgers, recordId });
      return this.records.add(tx, { id: recordId, actorId, personId, reason, ...outcome });
    });
  }
}
