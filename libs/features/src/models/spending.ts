import { formatUsd } from '@trails/contracts';
import type { Database, Tenant } from '@trails/database';
import { type Meter, ModelError } from '@trails/models';
import { lockSettings } from './settings-rows';

export async function spentThisMonth({ db, workspaceId }: Tenant): Promise<number> {
  const now = new Date();
  const createdAt = { gte: new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth())) };
  const { _sum } = await db.modelCharge.aggregate({ where: { workspaceId, createdAt }, _sum: { usd: true } });
  return _sum.usd?.toNumber() ?? 0;
}

/** Over every attempt at the work, so it counts what a killed worker spent too. */
export async function spentOn({ db, workspaceId }: Tenant, subjectId: string): Promise<number> {
  const { _sum } = await db.modelCharge.aggregate({ where: { workspaceId, subjectId }, _sum: { usd: true } });
  return _sum.usd?.toNumber() ?? 0;
}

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
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const { llmModel, monthlyCapUsd } = await lockSettings(tenant);
      if (needsConsent && llmModel !== model)
        throw new ModelError('An admin has since stopped the use of this model.');
      const data = { subjectId, callKey, model, usd: mostUsd };
      const { count } = await tenant.db.modelCharge.createMany({ data, skipDuplicates: true });
      if (count === 0)
        throw new ModelError('A call that may have been paid for gave no answer, and was not repeated.');
      if ((await spentThisMonth(tenant)) > monthlyCapUsd) {
        throw new ModelError(
          `More calls could pass the workspace's spending cap of ${formatUsd(monthlyCapUsd)} a month.`,
        );
      }
    });
  }

  close(callKey: string, costUsd: number | 'unbilled'): Promise<void> {
    const { workspaceId, subjectId } = this.account;
    const where = { workspaceId, subjectId, callKey };
    return this.database.inWorkspace(workspaceId, async ({ db }) => {
      if (costUsd === 'unbilled') await db.modelCharge.deleteMany({ where });
      else await db.modelCharge.updateMany({ where, data: { usd: costUsd } });
    });
  }
}
