import { Injectable } from '@nestjs/common';
import { type Access, caseParams, workspaceParams } from '@trails/contracts';
import { Database } from '@trails/database';
import type { Actor } from '../accounts/sessions.service';
import { notFound, Refusal } from '../platform/refusal';
import { checkAccess } from './standing';

@Injectable()
export class AccessService {
  constructor(private readonly database: Database) {}

  /** Throws unless the actor meets the rule. `target` is the raw parameters of a route or socket event. */
  async require(access: Access, actor: Actor | null, target: unknown): Promise<void> {
    if (access === 'public') return;
    if (!actor) throw new Refusal(401, 'Sign in first.');
    if (access === 'signed-in') return;
    if (access === 'operator') {
      if (!actor.operator) throw new Refusal(403, 'Only operators may do this.');
      return;
    }
    const aboutCase = access.startsWith('case:');
    const ids = (aboutCase ? caseParams : workspaceParams).safeParse(target);
    if (!ids.success) throw notFound(aboutCase ? 'case' : 'workspace');
    const refusal = await this.database.inWorkspace(ids.data.workspaceId, (tenant) =>
      checkAccess(tenant, access, { ...ids.data, userId: actor.userId }),
    );
    if (refusal) throw refusal;
  }
}
