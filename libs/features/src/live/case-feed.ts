import { Injectable } from '@nestjs/common';
import type { Transaction } from '@trails/database';
import { nextEventSequence } from '../directory';
import { insertCaseEvent } from './case-event.store';
import { Realtime } from './realtime';

/** These show in the workspace's list of cases too. */
const LISTED_CHANGE = /^(case|member)\./;

/** The numbered record of what changed in a case, which its members' sockets follow. */
@Injectable()
export class CaseFeed {
  constructor(private readonly realtime: Realtime) {}

  async append(
    tx: Transaction,
    { caseId, userId }: { caseId: string; userId?: string },
    type: string,
    subjectId: string | null = null,
  ): Promise<void> {
    const fields = {
      caseId,
      sequence: await nextEventSequence(tx, caseId),
      type,
      subjectId,
      actorId: userId ?? null,
    };
    const event = { ...fields, createdAt: (await insertCaseEvent(tx, fields)).createdAt.toISOString() };
    tx.afterCommit(() => this.realtime.toCase(caseId, 'case.event', event));
    if (LISTED_CHANGE.test(type)) this.realtime.workspaceChanged(tx);
  }
}
