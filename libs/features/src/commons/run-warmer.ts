import { Injectable } from '@nestjs/common';
import type { Warmth } from '@trails/contracts';
import { Database, type Rows, type SqlTenant } from '@trails/database';
import { sliceOf, topicOf } from '@trails/ledger';
import type { CommonsSlice, Manifest, Walk } from '@trails/swarm';
import type { CaseJob } from '../platform/job-handler';
import { Outbox } from '../platform/outbox';
import { CommonsStore } from './commons-store';
import { caseSalt } from './sources';

type InfluenceRow = Pick<
  Rows.RunInfluence,
  'contributionId' | 'contributorId' | 'kind' | 'likeness' | 'amount'
>;

/** What a run found when it turned to the commons. */
export interface CommonsReading {
  state: Warmth;
  commonsVersion: number | null;
  slice?: CommonsSlice;
  influences: InfluenceRow[];
}

export interface WarmingChoice {
  cold: boolean;
  parentRunId: string | null;
}

const coldReading = (state: Warmth): CommonsReading => ({ state, commonsVersion: null, influences: [] });

/** Gives a new run its slice of the commons, and records whose contributions are in it. */
@Injectable()
export class RunWarmer {
  constructor(
    private readonly database: Database,
    private readonly store: CommonsStore,
    private readonly outbox: Outbox,
  ) {}

  async warm(
    { workspaceId, caseId }: CaseJob,
    { cold, parentRunId }: WarmingChoice,
    manifest: Manifest,
  ): Promise<{ manifest: Manifest; reading: CommonsReading }> {
    if (cold) return { manifest, reading: coldReading('cold') };
    const reading = await this.database.sqlInWorkspace(workspaceId, (tenant) =>
      parentRunId ? inherit(tenant, parentRunId) : this.readNow(tenant, caseId, manifest),
    );
    return { manifest: reading.slice ? { ...manifest, commons: reading.slice } : manifest, reading };
  }

  /** Call in each commit of a run. A finished one gets its cold twin, unless it is a what-if. */
  async record(
    tenant: SqlTenant,
    job: CaseJob,
    walk: Walk,
    reading: CommonsReading | undefined,
  ): Promise<void> {
    const hasTwin = walk.done && walk.tick > 0 && walk.manifest.suppressed.length === 0;
    await Promise.all([
      reading && storeReading(tenant, job, reading),
      hasTwin && this.outbox.add(tenant, 'run.twin', job.caseId, job.subjectId),
    ]);
  }

  private async readNow(tenant: SqlTenant, caseId: string, { cues }: Manifest): Promise<CommonsReading> {
    const salt = await caseSalt(tenant, caseId);
    const opened = await this.store.open(tenant, caseId);
    if (!opened) return coldReading('broken');
    const { biases, influences } = opened.commons.read(topicOf(salt, cues), opened.moment);
    return {
      state: biases.length > 0 ? 'warm' : 'unrelated',
      commonsVersion: opened.version,
      slice: sliceOf(biases),
      influences: influences.map(({ contribution: { id, contributorId, kind }, likeness, amount }) => {
        return { contributionId: id, contributorId, kind, likeness, amount };
      }),
    };
  }
}

/** A what-if differs from its parent by the suppressed fragments alone, so it reads what the parent read. */
async function inherit({ sql }: SqlTenant, runId: string): Promise<CommonsReading> {
  const [[reading], influences] = await Promise.all([
    sql<Omit<CommonsReading, 'influences'> & { manifest: Manifest | null }>`
      SELECT state, commons_version AS "commonsVersion", manifest
      FROM run_readings JOIN runs ON id = run_id WHERE run_id = ${runId}::uuid`,
    sql<InfluenceRow>`
      SELECT contribution_id AS "contributionId", contributor_id AS "contributorId", kind, likeness, amount
      FROM run_influences WHERE run_id = ${runId}::uuid`,
  ]);
  const slice = reading?.manifest?.commons;
  if (!reading || (!slice && reading.state === 'warm')) return coldReading('cold');
  return { state: reading.state, commonsVersion: reading.commonsVersion, slice, influences };
}

/** A second delivery of the job replaces the manifest, and so the reading with it. */
async function storeReading(
  { sql }: SqlTenant,
  { caseId, subjectId: runId }: CaseJob,
  { state, commonsVersion, influences }: CommonsReading,
): Promise<void> {
  await Promise.all([
    sql`DELETE FROM run_readings WHERE run_id = ${runId}::uuid`,
    sql`
    WITH reading AS (
      INSERT INTO run_readings (case_id, run_id, state, commons_version)
      VALUES (${caseId}::uuid, ${runId}::uuid, ${state}, ${commonsVersion}::integer)
    )
    INSERT INTO run_influences (case_id, run_id, contribution_id, contributor_id, kind, likeness, amount)
    SELECT ${caseId}::uuid, ${runId}::uuid, * FROM json_to_recordset(${JSON.stringify(influences)}::json)
      AS source ("contributionId" uuid, "contributorId" uuid, kind text, likeness integer, amount integer)`,
  ]);
}
