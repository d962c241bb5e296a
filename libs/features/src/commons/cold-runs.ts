import { Injectable } from '@nestjs/common';
import type { SqlTenant } from '@trails/database';
import { type ColdRun, runContribution, utcDay } from '@trails/ledger';
import { v7 as timeOrderedId } from 'uuid';
import { assertNotErased } from '../evidence/graph-versions';
import { engineBuild } from '../ledger/engine-build';
import { Ledger } from '../ledger/ledger';
import { lockCase } from '../platform/case-feed';
import { caseSalt } from './sources';

/** A twin is known by its run and a submission by its content, so that each is added once. */
export type NewColdRun = Omit<ColdRun, 'id' | 'day' | 'origin' | 'engineBuild'> & {
  key: { runId: string; fingerprint?: never } | { runId?: never; fingerprint: string };
};

type StampedRun = ColdRun & NewColdRun;

/** The one way for a run into the ledger. The server stamps the id, the day and the engine. */
@Injectable()
export class ColdRuns {
  constructor(private readonly ledger: Ledger) {}

  /**
   * Adds all that are new, or none, and returns the id of each. Throws a `Refusal` where a contributor
   * may not write, or the evidence has been erased.
   */
  async contribute(tenant: SqlTenant, caseId: string, runs: NewColdRun[]): Promise<string[]> {
    const [, knownIds, salt] = await Promise.all([
      lockCase(tenant, caseId),
      Promise.all(runs.map((run) => findId(tenant, caseId, run))),
      caseSalt(tenant, caseId),
    ]);
    const ids = knownIds.map((id) => id ?? timeOrderedId());
    const createdAt = new Date();
    const stamp = { day: utcDay(createdAt.getTime()), engineBuild: engineBuild() };
    const added = runs
      .map((run, at): StampedRun => ({
        ...run,
        ...stamp,
        id: ids[at],
        origin: run.key.runId ? 'server' : 'offline',
      }))
      .filter((_, at) => !knownIds[at]);
    if (added.length === 0) return ids;
    const versions = new Set(added.map(({ graphVersion }) => graphVersion));
    await Promise.all([
      ...Array.from(versions, (version) => assertNotErased(tenant, caseId, version)),
      ...added.map((run) => insert(tenant, caseId, run, createdAt)),
      this.ledger.contribute(
        tenant,
        caseId,
        added.map((run) => runContribution(salt, run)),
      ),
    ]);
    return ids;
  }
}

async function findId(
  { sql }: SqlTenant,
  caseId: string,
  { key, contributorId }: NewColdRun,
): Promise<string | undefined> {
  const rows = await (key.runId
    ? sql<{ id: string }>`SELECT id FROM cold_runs WHERE run_id = ${key.runId}::uuid`
    : sql<{ id: string }>`
        SELECT id FROM cold_runs
        WHERE case_id = ${caseId}::uuid AND contributor_id = ${contributorId}::uuid AND fingerprint = ${key.fingerprint}`);
  return rows.at(0)?.id;
}

async function insert({ sql }: SqlTenant, caseId: string, run: StampedRun, createdAt: Date): Promise<void> {
  const { id, contributorId, key, origin, graphVersion, manifest, receipts } = run;
  await sql`
    INSERT INTO cold_runs
      (id, case_id, contributor_id, run_id, fingerprint, origin, graph_version, manifest, receipts, created_at)
    VALUES (${id}::uuid, ${caseId}::uuid, ${contributorId}::uuid, ${key.runId ?? null}::uuid, ${key.fingerprint ?? null},
      ${origin}, ${graphVersion}::integer, ${JSON.stringify(manifest)}::json, ${receipts},
      ${createdAt.toISOString()}::timestamptz)`;
}
