import { Injectable } from '@nestjs/common';
import type { Prisma, Rows, Tenant } from '@trails/database';
import { type ColdRun, runContribution, utcDay } from '@trails/ledger';
import { assertNotErased } from '../evidence/graph-versions';
import { engineBuild } from '../ledger/engine-build';
import { Ledger } from '../ledger/ledger';
import { lockCase } from '../platform/case-feed';
import { caseSalt } from './sources';

/** A twin is known by its run and a submission by its content, so that each is added once. */
export type NewColdRun = Omit<ColdRun, 'id' | 'day' | 'origin' | 'engineBuild'> & {
  key: { runId: string } | { fingerprint: string };
};

/** The one way for a run into the ledger. The server stamps the id, the day and the engine. */
@Injectable()
export class ColdRuns {
  constructor(private readonly ledger: Ledger) {}

  /** Throws a `Refusal` where the contributor may not write, or the evidence has been erased. */
  async contribute(
    tenant: Tenant,
    caseId: string,
    { key, ...run }: NewColdRun,
  ): Promise<Omit<Rows.ColdRun, 'receipts'>> {
    const { contributorId, graphVersion } = run;
    const omit = { receipts: true } as const;
    await lockCase(tenant, caseId);
    const known = await tenant.db.coldRun.findFirst({ where: { caseId, contributorId, ...key }, omit });
    if (known) return known;
    await assertNotErased(tenant, caseId, graphVersion);
    const origin = 'runId' in key ? 'server' : 'offline';
    const manifest = run.manifest as unknown as Prisma.InputJsonObject;
    const receipts = run.receipts as Uint8Array<ArrayBuffer>;
    const row = await tenant.db.coldRun.create({
      data: { caseId, contributorId, ...key, origin, graphVersion, manifest, receipts },
      omit,
    });
    const stamp = {
      id: row.id,
      day: utcDay(row.createdAt.getTime()),
      origin,
      engineBuild: engineBuild(),
    } as const;
    await this.ledger.contribute(
      tenant,
      caseId,
      runContribution(await caseSalt(tenant, caseId), { ...run, ...stamp }),
    );
    return row;
  }
}
