import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Database, Prisma, type Rows, type Tenant } from '@trails/database';
import { ApiTokensService } from '../accounts/api-tokens.service';
import { EvidenceHooks } from '../evidence/evidence-hooks';
import { lockCase } from '../platform/case-feed';

/** A drill gives up well before this, so one that is older has lost its process. */
const ABANDONED_AFTER_MS = 15 * 60_000;
const ACCOUNT_NAMES = ['Drill analyst', 'Drill intruder'];

/** What a run needs of a case. Originals, runs and the commons are not copied. */
const EVIDENCE_TABLES = {
  documents: "status <> 'pending'",
  blob_chunks: "kind = 'segment'",
  fragments: 'true',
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

/** Sets up the throw-away copy and accounts that a drill plays on, and clears them away. */
@Injectable()
export class DrillGround {
  constructor(
    private readonly database: Database,
    private readonly tokens: ApiTokensService,
    hooks: EvidenceHooks,
  ) {
    hooks.onErasure((tenant, { caseId }) =>
      this.endRunning(tenant, { caseId }, 'Evidence was erased while it ran.'),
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
    });
    const grant = { name: 'Drill', scope: 'write', caseId: copyId, days: 1 } as const;
    return Promise.all(
      accountIds.map(async (id) => ({
        id,
        token: (await this.tokens.create({ workspaceId, userId: id }, grant)).token,
      })),
    );
  }

  /** Ends a drill: as passed where there is no failure. Its own row may have gone with a deleted case. */
  async end({ db }: Tenant, { id, copyId, accountIds }: Rows.Drill, failure: string | null): Promise<void> {
    const status = failure === null ? 'passed' : 'failed';
    await db.drill.updateMany({ where: { id, status: 'running' }, data: { status, failure } });
    await db.case.deleteMany({ where: { id: copyId } });
    await db.membership.updateMany({
      where: { userId: { in: accountIds } },
      data: { removedAt: new Date() },
    });
  }

  async endAbandoned(workspaceId: string): Promise<void> {
    const createdAt = { lt: new Date(Date.now() - ABANDONED_AFTER_MS) };
    await this.database.inWorkspace(workspaceId, (tenant) =>
      this.endRunning(tenant, { createdAt }, 'The server stopped while it ran.'),
    );
  }

  private async endRunning(tenant: Tenant, where: Prisma.DrillWhereInput, failure: string): Promise<void> {
    const running = await tenant.db.drill.findMany({ where: { ...where, status: 'running' } });
    for (const drill of running) await this.end(tenant, drill, failure);
  }
}
