import { Injectable } from '@nestjs/common';
import type { Warmth } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { sliceOf, topicOf } from '@trails/ledger';
import type { CommonsSlice, Manifest, Walk } from '@trails/swarm';
import { type CaseJob, Outbox } from '../jobs';
import { getRun, type RunKey } from '../runs';
import { CommonsStore } from './commons-store';
import { findRunReading, type StoredReading, storeRunReading } from './run-reading.store';
import { readSalt } from './salt.store';

export interface CommonsReading extends StoredReading {
  slice?: CommonsSlice;
}

export interface WarmingChoice {
  authorId: string;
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
    { authorId, cold, parentRunId }: WarmingChoice,
    manifest: Manifest,
  ): Promise<{ manifest: Manifest; reading: CommonsReading }> {
    if (cold) return { manifest, reading: coldReading('cold') };
    const reading = await this.database.inWorkspace(workspaceId, (tx) =>
      parentRunId
        ? inherit(tx, { caseId, runId: parentRunId })
        : this.readNow(tx, caseId, authorId, manifest),
    );
    return { manifest: reading.slice ? { ...manifest, commons: reading.slice } : manifest, reading };
  }

  /** Call in each commit of a run. A finished one gets its cold twin: a what-if only to be compared with. */
  async record(
    tx: Transaction,
    job: CaseJob,
    walk: Walk,
    reading: CommonsReading | undefined,
  ): Promise<void> {
    const { suppressed, commons } = walk.manifest;
    const hasTwin = walk.done && walk.tick > 0 && (suppressed.length === 0 || commons !== undefined);
    if (reading) await storeRunReading(tx, { caseId: job.caseId, runId: job.subjectId }, reading);
    if (hasTwin) await this.outbox.add(tx, 'run.twin', job.caseId, job.subjectId);
  }

  private async readNow(
    tx: Transaction,
    caseId: string,
    readerId: string,
    { cues }: Manifest,
  ): Promise<CommonsReading> {
    const salt = await readSalt(tx, caseId);
    const opened = await this.store.open(tx, caseId);
    if (!opened) return coldReading('broken');
    const { biases, influences } = opened.commons.read(topicOf(salt, cues), opened.moment, { readerId });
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
async function inherit(tx: Transaction, parent: RunKey): Promise<CommonsReading> {
  const reading = await findRunReading(tx, parent.runId);
  const slice = (await getRun(tx, parent, 'manifest')).manifest?.commons;
  return !reading || (!slice && reading.state === 'warm') ? coldReading('cold') : { ...reading, slice };
}
