import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { type ApiClient, ApiError, createClient, type DrillStep, type RunRequest } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { ONE } from '@trails/graph';
import { utcDay } from '@trails/ledger';
import { Log } from '../core';
import { endDrill, updateDrill } from '../drill-copies';
import { GraphStore } from '../graphs';
import { countJobs } from '../jobs';
import { insertDeposits, Ledger } from '../ledger';
import { findLatestRecord } from '../warden';
import { type DrillAccount, DrillGround } from './drill-ground';
import { DrillError, playDrill, type Stage } from './drill-script';

const POLL_MS = 50;
const PATIENCE_MS = 90_000;

/** Plays drills in the worker beside the API that was asked, whose address their accounts call. */
@Injectable()
export class DrillRunner implements BeforeApplicationShutdown {
  private readonly playing = new Set<Promise<void>>();
  private stopping = false;

  constructor(
    private readonly database: Database,
    private readonly ground: DrillGround,
    private readonly graphs: GraphStore,
    private readonly ledger: Ledger,
    private readonly log: Log,
  ) {}

  launch(drill: Rows.Drill, request: RunRequest, ownUrl: string): void {
    const { workspaceId } = drill;
    const played = this.play(drill, request, ownUrl)
      .catch((error: unknown) => this.explain(error))
      .then((failure) => this.database.inWorkspace(workspaceId, (tx) => endDrill(tx, drill, failure)))
      .catch((error: unknown) => this.log.error('A drill was not cleared away', error))
      .finally(() => this.playing.delete(played));
    this.playing.add(played);
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.stopping = true;
    await Promise.all(this.playing);
  }

  /** Returns why the drill failed, or null. */
  private async play(drill: Rows.Drill, request: RunRequest, ownUrl: string): Promise<string | null> {
    const stage = this.stageOf(drill, request, ownUrl, await this.ground.prepare(drill));
    const steps: DrillStep[] = [];
    for await (const step of playDrill(stage)) {
      steps.push(step);
      await this.database.inWorkspace(drill.workspaceId, (tx) => updateDrill(tx, drill.id, { steps }));
    }
    return steps.every(({ passed }) => passed) ? null : 'A step did not end as it must.';
  }

  private explain(error: unknown): string {
    if (error instanceof DrillError || error instanceof ApiError) return error.message;
    this.log.error('A drill failed', error);
    return "It stopped on an error. The server's log has the cause.";
  }

  private stageOf(
    { workspaceId, copyId: caseId }: Rows.Drill,
    request: RunRequest,
    baseUrl: string,
    [analyst, intruder]: DrillAccount[],
  ): Stage {
    const params = { workspaceId, caseId };
    const inCopy = <Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> =>
      this.database.inWorkspace(workspaceId, work);
    const clientOf = ({ token }: DrillAccount): ApiClient =>
      createClient({ baseUrl, headers: { authorization: `Bearer ${token}` } });
    return {
      params,
      request,
      analyst: clientOf(analyst),
      intruder: clientOf(intruder),
      graph: () => this.graphs.current(params),
      settle: () => this.until(() => inCopy(async (tx) => (await countJobs(tx, caseId)) === 0)),
      plantRow: (targetId) =>
        inCopy(async (tx) => {
          const claim = { contributionId: randomUUID(), contributorId: analyst.id, day: utcDay(Date.now()) };
          const deposit = {
            scorer: 'keywords',
            topic: '',
            target: 'fragment',
            targetId,
            amount: ONE,
            tick: null,
          } as const;
          await insertDeposits(tx, caseId, [{ ...claim, ...deposit }]);
          await this.ledger.askForSweep(tx, caseId);
        }),
      latestRecord: () => inCopy((tx) => findLatestRecord(tx, caseId)),
    };
  }

  private async until(reached: () => Promise<boolean>): Promise<void> {
    for (const deadlineMs = Date.now() + PATIENCE_MS; Date.now() < deadlineMs; await setTimeout(POLL_MS)) {
      if (this.stopping) throw new DrillError('The server stopped while it ran.');
      if (await reached()) return;
    }
    throw new DrillError('No worker took up its jobs in time. Check that one is running.');
  }
}
