import { Injectable } from '@nestjs/common';
import type { Person } from '@trails/contracts';
import { Database } from '@trails/database';
import type { CaseKey, CaseScope } from '../core';
import { caseMembersAmong } from '../directory';
import { Realtime } from '../live';
import { deletePresence, listPresentIds, notePresence } from './presence.store';

/** Who has a case open. It is kept in Postgres, so that no API process has to ask the others. */
@Injectable()
export class PresenceService {
  constructor(
    private readonly database: Database,
    private readonly realtime: Realtime,
  ) {}

  async list({ workspaceId, caseId }: CaseKey): Promise<Person[]> {
    return this.database.inWorkspace(workspaceId, async (tx) =>
      caseMembersAmong(tx, caseId, await listPresentIds(tx, caseId)),
    );
  }

  async renew(scope: CaseScope, socketId: string): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, (tx) => notePresence(tx, scope, socketId));
  }

  async arrive(scope: CaseScope, socketId: string): Promise<void> {
    await this.renew(scope, socketId);
    await this.announce(scope);
  }

  async leave(scope: CaseKey, socketId: string): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, (tx) => deletePresence(tx, scope.caseId, socketId));
    await this.announce(scope);
  }

  private async announce(scope: CaseKey): Promise<void> {
    this.realtime.toCase(scope.caseId, 'case.presence', {
      caseId: scope.caseId,
      people: await this.list(scope),
    });
  }
}
