import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Config, Log, repeat } from '@trails/features/core';
import { DrillGround } from '@trails/features/drill';
import { Queues } from '@trails/features/jobs';
import { SweepsService } from '@trails/features/warden';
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
      const queue = this.queues.get('schedule');
      const scheduler = await queue.getJobScheduler(SCHEDULER_ID);
      // Set by a clock that has since been put back.
      const isFarOff = (scheduler?.next ?? 0) > Date.now() + 2 * this.intervalMs();
      if (isFarOff) await queue.removeJobScheduler(SCHEDULER_ID);
      if (!scheduler || isFarOff) await this.install();
    };
    this.stopUpkeep = repeat(UPKEEP_INTERVAL_MS, upkeep, report);
  }

  async beforeApplicationShutdown(): Promise<void> {
    // Not awaited: while Redis is away, its calls wait for it.
    void this.stopUpkeep?.();
    await this.worker?.close();
  }

  private intervalMs(): number {
    return this.config.settings.TRAILS_SWEEP_SECONDS * 1000;
  }

  private async install(): Promise<void> {
    const every = this.intervalMs();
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
