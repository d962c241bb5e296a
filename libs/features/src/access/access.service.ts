import { Injectable } from '@nestjs/common';
import { type AccessRule, caseParams, changesSomething, workspaceParams } from '@trails/contracts';
import { Database } from '@trails/database';
import { AuditLog } from '../audit';
import { notFound, Refusal, type WorkspaceScope } from '../core';
import { readStanding, type Standing } from '../directory';
import { judgeAccess } from './access-rules';
import type { Actor } from './actor';
import { RequestMeter } from './request-meter';
import { judgeTokenReach, judgeTokenScope } from './token-rules';

interface Decision {
  refusal: Refusal | null;
  /** Set where the caller is one of the workspace's people. */
  member?: { scope: WorkspaceScope & { caseId?: string }; standing: Standing };
}

/** The wall before every route and socket event. `target` is always their raw parameters. */
@Injectable()
export class AccessService {
  constructor(
    private readonly database: Database,
    private readonly meter: RequestMeter,
    private readonly audit: AuditLog,
  ) {}

  /** Throws unless the actor meets the rule. */
  async require(rule: AccessRule, actor: Actor | null, target: unknown): Promise<void> {
    const { refusal } = await this.decide(rule, actor, target);
    if (refusal) throw refusal;
  }

  /** As `require`, once for each request. Strangers can neither spend a workspace's quota nor fill its log. */
  async admit(operation: string, rule: AccessRule, actor: Actor | null, target: unknown): Promise<void> {
    const { refusal, member } = await this.decide(rule, actor, target);
    if (member) this.meter.count(member.scope, member.standing.requestsPerMinute);
    if (!refusal) return;
    if (member) await this.audit.recordRefusal(member.scope, operation, refusal.status);
    throw refusal;
  }

  private async decide(rule: AccessRule, actor: Actor | null, target: unknown): Promise<Decision> {
    const { access } = rule;
    if (access === 'public') return { refusal: null };
    if (!actor) return { refusal: new Refusal(401, 'Sign in first.') };
    const { token, userId } = actor;
    const beyondScope = token && judgeTokenScope(token, rule);
    if (access === 'signed-in') return { refusal: beyondScope };
    if (access === 'operator') {
      return { refusal: actor.operator ? beyondScope : new Refusal(403, 'Only operators may do this.') };
    }

    const ids = readIds(access.startsWith('case:'), target);
    const standing = await this.database.inWorkspace(ids.workspaceId, (tx) =>
      readStanding(tx, userId, ids.caseId),
    );
    const refusal =
      (token && judgeTokenReach(token, rule, ids)) ??
      judgeAccess(access, standing) ??
      beyondScope ??
      judgeClosedCase(rule, standing);
    return { refusal, member: standing ? { scope: { ...ids, userId }, standing } : undefined };
  }
}

function readIds(aboutCase: boolean, target: unknown): { workspaceId: string; caseId?: string } {
  const ids = (aboutCase ? caseParams : workspaceParams).safeParse(target);
  if (!ids.success) throw notFound(aboutCase ? 'case' : 'workspace');
  return ids.data;
}

/** Closing stops analysts' changes. Its members can still be managed, and evidence still be erased. */
function judgeClosedCase(rule: AccessRule, standing: Standing | null): Refusal | null {
  const isBarred = standing?.caseClosed && rule.access === 'case:write' && changesSomething(rule);
  return isBarred ? new Refusal(409, 'This case is closed. Reopen it to change it.') : null;
}
