import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Config, Log, repeat } from '../core';
import { OverdueErasures, WebhookService } from '../notices';
import { SweepsService } from './sweeps.service';

const DELIVERY_INTERVAL_MS = 2000;

/** Runs in the API and uses no queue, because what it must report is that workers or the queue have stopped. */
@Injectable()
export class Watchdog implements OnApplicationBootstrap, BeforeApplicationShutdown {
  private stops: (() => Promise<void>)[] = [];
  private overdueAtLastLook = new Map<string, string>();

  constructor(
    private readonly sweeps: SweepsService,
    private readonly webhooks: WebhookService,
    private readonly erasures: OverdueErasures,
    private readonly config: Config,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    const report = (error: unknown): void => this.log.error("The Warden's watchdog failed", error);
    const lookIntervalMs = (this.config.settings.TRAILS_SWEEP_SECONDS * 1000) / 2;
    this.stops = [
      repeat(DELIVERY_INTERVAL_MS, () => this.webhooks.deliverDue(), report),
      repeat(lookIntervalMs, () => this.lookForOverdueSweeps(), report),
      repeat(lookIntervalMs, () => this.erasures.announce(), report),
    ];
  }

  async beforeApplicationShutdown(): Promise<void> {
    await Promise.all(this.stops.map((stop) => stop()));
  }

  /** A machine that has just started or woken is behind on everything, so it takes two looks to raise the alarm. */
  private async lookForOverdueSweeps(): Promise<void> {
    const overdue = new Map<string, string>();
    for (const workspaceId of await this.sweeps.activeWorkspaceIds()) {
      const since = await this.sweeps.overdueSince(workspaceId);
      if (since === undefined) continue;
      overdue.set(workspaceId, since);
      if (this.overdueAtLastLook.get(workspaceId) === since)
        await this.sweeps.announceOverdue(workspaceId, since);
    }
    this.overdueAtLastLook = overdue;
  }
}
