import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, type Rows, type Transaction } from '@trails/database';
import { ApiTokensService } from '../accounts';
import { isLately } from '../core';
import { admitMember, getCase, insertCase, insertUser, setCaseMember } from '../directory';
import { copyDocuments, copyEdits } from '../documents';
import { endDrill, getDrill, listRunningDrills } from '../drill-copies';
import { copyBlobs } from '../files';
import { CheckpointStore } from '../graphs';
import { DrillError } from './drill-script';

/** A drill gives up well before this, so one that is older has lost its process. */
const ABANDONED_AFTER_MS = 15 * 60_000;
const ACCOUNT_NAMES = ['Drill analyst', 'Drill intruder'];

export interface DrillAccount {
  id: string;
  token: string;
}

/** What a run needs of a case. Originals, the rows that fragments are shown from, runs and the commons are not copied. */
async function copyEvidence(tx: Transaction, { caseId, copyId }: Rows.Drill): Promise<void> {
  await copyDocuments(tx, caseId, copyId);
  await copyBlobs(tx, caseId, copyId, 'segment');
  await copyEdits(tx, caseId, copyId);
}

/** Sets up the throw-away copy and accounts that a drill plays on. */
@Injectable()
export class DrillGround {
  constructor(
    private readonly database: Database,
    private readonly tokens: ApiTokensService,
    private readonly checkpoints: CheckpointStore,
  ) {}

  static newAccountIds(): string[] {
    return ACCOUNT_NAMES.map(() => randomUUID());
  }

  /** The accounts have no password, and their tokens work on the copy alone. */
  async prepare(drill: Rows.Drill): Promise<DrillAccount[]> {
    const { workspaceId, caseId, copyId, accountIds } = drill;
    await this.database.outside(async (tx) => {
      for (const [index, id] of accountIds.entries())
        await insertUser(tx, { id, name: ACCOUNT_NAMES[index], email: `${id}@drill.invalid` });
    });
    await this.database.inCase(drill, async (tx) => {
      if ((await getDrill(tx, caseId, drill.id)).status !== 'running')
        throw new DrillError('It was ended before it began.');
      const { graphVersion } = await getCase(tx, caseId);
      await insertCase(tx, { id: copyId, title: 'Drill copy', description: '', graphVersion });
      for (const userId of accountIds) {
        await admitMember(tx, userId, 'member');
        await setCaseMember(tx, copyId, userId, 'analyst');
      }
      await copyEvidence(tx, drill);
      const seal = await this.checkpoints.findSeal(drill);
      if (seal) await this.checkpoints.copy(tx, seal, copyId);
    });
    const grant = { name: 'Drill', scope: 'write', caseId: copyId, days: 1 } as const;
    return Promise.all(
      accountIds.map(async (id) => ({
        id,
        token: (await this.tokens.create({ workspaceId, userId: id }, grant)).token,
      })),
    );
  }

  async endAbandoned(workspaceId: string): Promise<void> {
    await this.database.inWorkspace(workspaceId, async (tx) => {
      for (const drill of await listRunningDrills(tx))
        if (!isLately(drill.createdAt, ABANDONED_AFTER_MS))
          await endDrill(tx, drill, 'The server stopped while it ran.');
    });
  }
}
