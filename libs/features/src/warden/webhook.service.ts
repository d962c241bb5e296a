import { randomBytes, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Webhook } from '@trails/contracts';
import { Database, type Rows } from '@trails/database';
import { AuditLog } from '../platform/audit-log';
import { Config } from '../platform/config';
import { Refusal } from '../platform/refusal';
import type { WorkspaceScope } from '../platform/scope';
import type { WebhookMessage } from './post-webhook';

const DELIVERIES_AT_ONCE = 20;
/** The waits double from here, so the last attempt comes about a day after the first. */
const FIRST_RETRY_SECONDS = 20;
const ATTEMPTS = 13;

/** A workspace's webhook, and the delivery of its notices. */
@Injectable()
export class WebhookService {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly config: Config,
  ) {}

  async read(workspaceId: string): Promise<Webhook> {
    const row = await this.find(workspaceId);
    return {
      url: row?.url ?? null,
      lastAttemptAt: row?.lastAttemptAt?.toISOString() ?? null,
      lastFailure: row?.lastFailure ?? null,
    };
  }

  /** Returns the new secret. */
  async set({ workspaceId, userId }: WorkspaceScope, url: string): Promise<string> {
    const secret = `whsec_${randomBytes(32).toString('base64')}`;
    await this.database.inWorkspace(workspaceId, async (tenant) => {
      const fields = { url, secret, lastAttemptAt: null, lastFailure: null };
      await tenant.db.webhook.upsert({
        where: { workspaceId },
        create: { workspaceId, ...fields },
        update: fields,
      });
      // The rest of such a URL is often a secret.
      this.audit.record(tenant, {
        action: 'webhook.set',
        actorId: userId,
        details: { host: new URL(url).host },
      });
    });
    return secret;
  }

  async remove(scope: WorkspaceScope): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await tenant.db.webhook.deleteMany({ where: { workspaceId: scope.workspaceId } });
      this.audit.recordAct(tenant, scope, 'webhook.removed');
    });
  }

  async test(workspaceId: string): Promise<Webhook> {
    const webhook = await this.find(workspaceId);
    if (!webhook) throw new Refusal(409, 'This workspace has no webhook.');
    const data = { workspaceId, recordId: null, text: 'This is a test.' };
    await this.send(webhook, {
      id: randomUUID(),
      type: 'warden.test',
      timestamp: new Date().toISOString(),
      data,
    });
    return this.read(workspaceId);
  }

  /** Claiming a delivery already schedules its retry, so a process that dies in mid-send loses nothing. */
  async deliverDue(): Promise<void> {
    const due = await this.database.global.$queryRaw<Omit<Rows.WebhookDelivery, 'dueAt'>[]>`
      UPDATE webhook_deliveries
      SET attempts = attempts + 1, due_at = now() + ${FIRST_RETRY_SECONDS} * 2 ^ attempts * interval '1 second'
      WHERE notice_id IN (
        SELECT notice_id FROM webhook_deliveries WHERE due_at <= now()
        ORDER BY due_at LIMIT ${DELIVERIES_AT_ONCE} FOR UPDATE SKIP LOCKED
      ) RETURNING notice_id AS "noticeId", workspace_id AS "workspaceId", attempts`;
    await Promise.all(due.map((delivery) => this.deliver(delivery)));
  }

  private async deliver({
    noticeId,
    workspaceId,
    attempts,
  }: Omit<Rows.WebhookDelivery, 'dueAt'>): Promise<void> {
    const webhook = await this.find(workspaceId);
    const notice = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.notice.findUnique({ where: { id: noticeId } }),
    );
    if (!webhook || !notice) return;
    const { id, kind, text, recordId, createdAt } = notice;
    const data = { workspaceId, recordId, text };
    const sent = await this.send(webhook, {
      id,
      type: `warden.${kind}`,
      timestamp: createdAt.toISOString(),
      data,
    });
    if (sent || attempts >= ATTEMPTS)
      await this.database.global.webhookDelivery.deleteMany({ where: { noticeId } });
  }

  private async send(webhook: Rows.Webhook, message: WebhookMessage): Promise<boolean> {
    const { postWebhook } = await import('./post-webhook');
    const { workspaceId, secret } = webhook;
    const lastFailure = await postWebhook(webhook, message, this.config.settings.TRAILS_WEBHOOK_NETWORKS);
    await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.webhook.updateMany({
        where: { workspaceId, secret },
        data: { lastAttemptAt: new Date(), lastFailure },
      }),
    );
    return lastFailure === null;
  }

  private async find(workspaceId: string): Promise<Rows.Webhook | null> {
    return this.database.inWorkspace(workspaceId, ({ db }) =>
      db.webhook.findUnique({ where: { workspaceId } }),
    );
  }
}
