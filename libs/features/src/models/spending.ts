import { formatUsd } from '@trails/contracts';
import type { Database } from '@trails/database';
import { type Meter, ModelError } from '@trails/models';
import { insertCharge, settleCharge, spentThisMonth } from './charge.store';
import { lockSettings } from './settings.store';

export interface Account {
  workspaceId: string;
  /** The piece of work. No call is made twice for one. */
  subjectId: string;
  model: string;
  /** False only for a call that holds nothing of a case. */
  needsConsent: boolean;
}

/** Sets aside the most that a call can cost before it is sent, so calls made at once cannot pass the cap together. */
export class WorkspaceMeter implements Meter {
  constructor(
    private readonly database: Database,
    private readonly account: Account,
  ) {}

  open(callKey: string, mostUsd: number): Promise<void> {
    const { workspaceId, subjectId, model, needsConsent } = this.account;
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const { llmModel, monthlyCapUsd } = await lockSettings(tx);
      if (needsConsent && llmModel !== model)
        throw new ModelError('An admin has since stopped the use of this model.');
      const data = { subjectId, callKey, model, usd: mostUsd };
      if (!(await insertCharge(tx, data)))
        throw new ModelError('A call that may have been paid for gave no answer, and was not repeated.');
      if ((await spentThisMonth(tx)) > monthlyCapUsd) {
        throw new ModelError(
          `More calls could pass the workspace's spending cap of ${formatUsd(monthlyCapUsd)} a month.`,
        );
      }
    });
  }

  close(callKey: string, costUsd: number | 'unbilled'): Promise<void> {
    const { workspaceId, subjectId } = this.account;
    return this.database.inWorkspace(workspaceId, (tx) => settleCharge(tx, { subjectId, callKey }, costUsd));
  }
}
