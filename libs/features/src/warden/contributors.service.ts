import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Contributor, RevertPreview, WardenRecord, WorkspaceRole } from '@trails/contracts';
import { Database, type Prisma, type Tenant } from '@trails/database';
import { type Ledgers, type LedgerState, planRevert, type RevertEvent } from '@trails/ledger';
import { ENGINE_VERSION } from '@trails/swarm';
import { checkAccess } from '../access/standing';
import { MembersService } from '../accounts/members.service';
import { found, Refusal } from '../platform/refusal';
import type { WorkspaceScope } from '../platform/scope';
import { casesOf, Enforcer } from './enforcer';
import { readNames } from './names';
import { type NewRecord, RecordStore } from './record-store';

/** An admin (`userId`) acting on a person. */
export type Measure = WorkspaceScope & { personId: string; reason: string };

type Member = Prisma.MembershipGetPayload<{ include: { user: true } }>;
type Outcome = Pick<NewRecord, 'kind' | 'action' | 'effects' | 'revert'>;
interface Locked {
  tenant: Tenant;
  member: Member;
  ledgers: Ledgers;
  recordId: string;
}

const allOf = (id: string, kind: RevertEvent['kind']): RevertEvent => ({
  kind,
  subject: { type: 'contributor', id },
});

async function readMember({ db, workspaceId }: Tenant, userId: string): Promise<Member> {
  const member = await db.membership.findFirst({ where: { workspaceId, userId }, include: { user: true } });
  return found(member, 'person in this workspace');
}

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
    private readonly records: RecordStore,
    private readonly members: MembersService,
  ) {}

  async read(workspaceId: string, userId: string): Promise<Contributor> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const { db } = tenant;
      const { user, role, revokedReason, removedAt } = await readMember(tenant, userId);
      const ledgers = await this.enforcer.read(tenant, await casesOf(tenant, userId));
      const cases = await db.case.findMany({
        where: { id: { in: [...ledgers.keys()] } },
        include: { members: { where: { userId } } },
        orderBy: { id: 'desc' },
      });
      return {
        id: userId,
        name: user.name,
        email: user.email,
        role: role as WorkspaceRole,
        revokedReason,
        removed: removedAt !== null,
        tokenCount: await db.apiToken.count({
          where: { workspaceId, userId, expiresAt: { gt: new Date() } },
        }),
        queuedRunCount: await db.run.count({
          where: { authorId: userId, status: 'queued', engineVersion: ENGINE_VERSION },
        }),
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

  async preview(workspaceId: string, personId: string, kind: RevertEvent['kind']): Promise<RevertPreview> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      await readMember(tenant, personId);
      const ledgers = await this.enforcer.read(tenant, await casesOf(tenant, personId));
      const appends = planRevert(ledgers, allOf(personId, kind), randomUUID());
      const effects = await this.enforcer.preview(tenant, ledgers, appends);
      return { effects, names: (await readNames(tenant, [...appends.keys()]))() };
    });
  }

  async revoke(measure: Measure): Promise<WardenRecord> {
    if (measure.personId === measure.userId) throw new Refusal(409, 'You cannot revoke yourself.');
    return this.take(measure, async ({ tenant, member }) => {
      if (member.revokedReason !== null) throw new Refusal(409, 'Their write access is already revoked.');
      await this.enforcer.setRevoked(tenant, measure.personId, measure.reason);
      return { kind: 'revocation', action: 'revoked', effects: [] };
    });
  }

  async revert(measure: Measure): Promise<WardenRecord> {
    return this.take(measure, async (locked) => {
      const done = await this.applyToAll(locked, allOf(measure.personId, 'revert'));
      if (done.effects.length === 0) throw new Refusal(409, 'They have no contribution left to revert.');
      return { kind: 'revert', action: 'reverted', ...done };
    });
  }

  async reinstate(measure: Measure): Promise<WardenRecord> {
    if (measure.personId === measure.userId) throw new Refusal(403, 'Another admin must reinstate you.');
    return this.take(measure, async (locked) => {
      const done = await this.applyToAll(locked, allOf(measure.personId, 'restore'));
      if (done.effects.length === 0 && locked.member.revokedReason === null) {
        throw new Refusal(409, 'They are not revoked, and nothing of theirs is reverted.');
      }
      await this.enforcer.setRevoked(locked.tenant, measure.personId, null);
      return { kind: 'reinstatement', action: 'reinstated', ...done };
    });
  }

  async remove(measure: Measure): Promise<WardenRecord> {
    return this.take(measure, async ({ tenant }) => {
      await this.members.removeIn(tenant, measure, measure.personId);
      return { kind: 'removal', action: 'removed', effects: [] };
    });
  }

  private async applyToAll(
    { tenant, ledgers, recordId }: Locked,
    revert: RevertEvent,
  ): Promise<Pick<Outcome, 'revert' | 'effects'>> {
    return {
      revert,
      effects: await this.enforcer.apply(tenant, ledgers, planRevert(ledgers, revert, recordId)),
    };
  }

  private async take(
    { workspaceId, userId: actorId, personId, reason }: Measure,
    act: (locked: Locked) => Promise<Outcome>,
  ): Promise<WardenRecord> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const ledgers = await this.enforcer.lockPerson(tenant, personId);
      // Of two admins who revoke each other at once, the second is refused here.
      const refusal = await checkAccess(tenant, 'workspace:admin', { userId: actorId });
      if (refusal) throw refusal;
      const recordId = randomUUID();
      const outcome = await act({ tenant, member: await readMember(tenant, personId), ledgers, recordId });
      return this.records.add(tenant, { id: recordId, actorId, personId, reason, ...outcome });
    });
  }
}
