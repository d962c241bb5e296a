import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, Prisma, type Rows, type Tenant } from '@trails/database';
import { ApiTokensService } from '../accounts/api-tokens.service';
import { CheckpointStore } from '../evidence/checkpoint-store';
import { EvidenceHooks } from '../evidence/evidence-hooks';
import { lockCase } from '../platform/case-feed';
import { endRunningDrills } from './end-drills';

/** A drill gives up well before this, so one that is older has lost its process. */
const ABANDONED_AFTER_MS = 15 * 60_000;
const ACCOUNT_NAMES = ['Drill analyst', 'Drill intruder'];

/** What a run needs of a case. Originals, the rows that fragments are shown from, runs and the commons are not copied. */
const EVIDENCE_TABLES = {
  documents: "status <> 'pending'",
  blob_chunks: "kind = 'segment'",
  graph_edits: 'true',
};

export interface DrillAccount {
  id: string;
  token: string;
}

async function copyEvidence({ db }: Tenant, { caseId, copyId }: Rows.Drill): Promise<void> {
  for (const [table, condition] of Object.entries(EVIDENCE_TABLES)) {
    await db.$executeRaw`
      INSERT INTO ${Prisma.raw(table)}
      SELECT copied.* FROM (SELECT source FROM ${Prisma.raw(table)} source
        WHERE case_id = ${caseId}::uuid AND ${Prisma.raw(condition)}) rows,
        json_populate_record(rows.source, json_build_object('case_id', ${copyId}::text)) copied`;
  }
}

/** Sets up the throw-away copy and accounts that a drill plays on. */
@Injectable()
export class DrillGround {
  constructor(
    private readonly database: Database,
    private readonly tokens: ApiTokensService,
    private readonly checkpoints: CheckpointStore,
    hooks: EvidenceHooks,
  ) {
    hooks.onErasure((tenant, { caseId }) =>
      endRunningDrills(tenant, { caseId }, 'Evidence was erased while it ran.'),
    );
  }

  static newAccountIds(): string[] {
    return ACCOUNT_NAMES.map(() => randomUUID());
  }

  /** The accounts have no password, and their tokens work on the copy alone. */
  async prepare(drill: Rows.Drill): Promise<DrillAccount[]> {
    const { workspaceId, caseId, copyId, accountIds } = drill;
    await this.database.global.user.createMany({
      data: accountIds.map((id, index) => ({ id, name: ACCOUNT_NAMES[index], email: `${id}@drill.invalid` })),
    });
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      const { db } = tenant;
      const { graphVersion } = await lockCase(tenant, caseId);
      await db.drill.findFirstOrThrow({ where: { id: drill.id, status: 'running' } });
      await db.case.create({ data: { id: copyId, title: 'Drill copy', description: '', graphVersion } });
      await db.membership.createMany({ data: accountIds.map((userId) => ({ userId, role: 'member' })) });
      await db.caseMember.createMany({
        data: accountIds.map((userId) => ({ caseId: copyId, userId, role: 'analyst' })),
      });
      await copyEvidence(tenant, drill);
      await this.checkpoints.copy(tenant, caseId, copyId);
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
    const createdAt = { lt: new Date(Date.now() - ABANDONED_AFTER_MS) };
    await this.database.inWorkspace(workspaceId, (tenant) =>
      endRunningDrills(tenant, { createdAt }, 'The server stopped while it ran.'),
    );
  }
}
