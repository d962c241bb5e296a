import { Injectable } from '@nestjs/common';
import type { Transaction } from '@trails/database';
import { type ColdRun, runContribution, utcDay } from '@trails/ledger';
import { v7 as timeOrderedId } from 'uuid';
import { assertNotErased } from '../documents';
import { engineBuild } from '../engine-build';
import { Ledger } from '../ledger';
import { type ColdRunKey, findColdRunId, insertColdRuns } from './cold-run.store';
import { ensureSalt } from './salt.store';

export type NewColdRun = Omit<ColdRun, 'id' | 'day' | 'origin' | 'engineBuild'> & { key: ColdRunKey };

type StampedRun = ColdRun & NewColdRun;

/** The one way for a run into the ledger. The server stamps the id, the day and the engine. */
@Injectable()
export class ColdRuns {
  constructor(private readonly ledger: Ledger) {}

  /**
   * Adds all that are new, or none, and returns the id of each. Throws a `Refusal` where a contributor
   * may not write, or the evidence has been erased.
   */
  async contribute(tx: Transaction, caseId: string, runs: NewColdRun[]): Promise<string[]> {
    const salt = await ensureSalt(tx, caseId);
    const knownIds: (string | undefined)[] = [];
    for (const run of runs) knownIds.push(await findColdRunId(tx, caseId, run));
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
    for (const version of versions) await assertNotErased(tx, caseId, version);
    await insertColdRuns(tx, caseId, added, createdAt);
    await this.ledger.contribute(
      tx,
      caseId,
      added.map((run) => runContribution(salt, run)),
    );
    return ids;
  }
}
