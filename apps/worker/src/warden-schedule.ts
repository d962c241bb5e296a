import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { DrillGround } from '@trails/features/drill/drill-ground';
import { Config } from '@trails/features/platform/config';
import { Log } from '@trails/features/platform/log';
import { Queues } from '@trails/features/platform/queues';
import { repeat } from '@trails/features/warden/repeat';
import { SweepsService } from '@trails/features/warden/sweeps.service';
import type { Worker } from 'bullmq';

export const SCHEDULER_ID = 'warden.round';
const UPKEEP_INTERVAL_MS = 5000;

/** A BullMQ job scheduler, shared by all workers, that asks for a sweep of every case. */
@Injectable()
export class WardenSchedule implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private worker?: Worker;
  private stopUpkeep?: () => Promise<void>;

  constructor(
    private readonly queues: Queues,
    private readonly sweeps: SweepsService,
    private readonly drills: DrillGround,
    private readonly config: Config,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const report = (error: unknown): void => this.log.error("The Warden's schedule failed", error);
    this.worker = this.queues
      .openWorker('schedule', () => this.startRound())
      .on('failed', (_job, error) => report(error));
    await this.install();
    // The scheduler lives in the queue's store, and a Redis that restarts empty has forgotten it.
    const upkeep = async (): Promise<void> => {
      if (!(await this.queues.get('schedule').getJobScheduler(SCHEDULER_ID))) await this.install();
    };
    this.stopUpkeep = repeat(UPKEEP_INTERVAL_MS, upkeep, report);
  }

  async beforeApplicationShutdown(): Promise<void> {
    // Not awaited: while Redis is away, its calls wait for it.
    void this.stopUpkeep?.();
    await this.worker?.close();
  }

  private async install(): Promise<void> {
    const every = this.config.settings.TRAILS_SWEEP_SECONDS * 1000;
    const opts = { removeOnComplete: true, removeOnFail: true };
    await this.queues.get('schedule').upsertJobScheduler(SCHEDULER_ID, { every }, { opts });
  }

  private async startRound(): Promise<void> {
    for (const workspaceId of await this.sweeps.activeWorkspaceIds()) {
      // One workspace, perhaps deleted a moment ago, must not cost the others their sweep.
      await this.drills
        .endAbandoned(workspaceId)
        .then(() => this.sweeps.start({ workspaceId }))
        .catch((error: unknown) => this.log.error('Sweeps were not queued', error, { workspaceId }));
    }
  }
}
