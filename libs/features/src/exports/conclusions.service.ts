import { Injectable } from '@nestjs/common';
import { Database } from '@trails/database';
import { type CaseScope, Refusal } from '../core';
import { getRun, type RunScope } from '../runs';
import { listConcludedRunIds, readConclusion, saveConclusion } from './conclusion.store';

/** Each analyst's conclusion is their own, so nobody can overwrite another's. */
@Injectable()
export class ConclusionsService {
  constructor(private readonly database: Database) {}

  async read(scope: RunScope): Promise<string> {
    return this.database.inWorkspace(scope.workspaceId, async (tx) => {
      await getRun(tx, scope);
      return readConclusion(tx, scope);
    });
  }

  concludedRunIds(scope: CaseScope): Promise<string[]> {
    return this.database.inWorkspace(scope.workspaceId, (tx) => listConcludedRunIds(tx, scope));
  }

  async save(scope: RunScope, text: string, replaces?: string): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      await getRun(tx, scope);
      const stored = await readConclusion(tx, scope);
      if (replaces !== undefined && stored !== replaces && stored !== text)
        throw new Refusal(409, 'Your conclusion has been changed elsewhere since you began.');
      await saveConclusion(tx, scope, text);
    });
  }
}
