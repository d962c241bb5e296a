import { randomBytes, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Webhook } from '@trails/contracts';
import { Database, type Rows } from '@trails/database';
import { AuditLog } from '../audit';
import { Config, Refusal, type WorkspaceScope } from '../core';
import { findNotice } from './notice.store';
import type { WebhookMessage } from './post-webhook';
import {
  claimDeliveries,
  deleteDelivery,
  deleteWebhook,
  type Delivery,
  findWebhook,
  noteAttempt,
  saveWebhook,
} from './webhook.store';

/** The last comes about a day after the first. */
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
    await this.database.inWorkspace(workspaceId, async (tx) => {
      await saveWebhook(tx, url, secret);
      // The rest of such a URL is often a secret.
      this.audit.record(tx, {
        action: 'webhook.set',
        actorId: userId,
        details: { host: new URL(url).host },
      });
    });
    return secret;
  }

  async remove(scope: WorkspaceScope): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tx) => {
      await deleteWebhook(tx);
      this.audit.recordAct(tx, scope, 'webhook.removed');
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

  async deliverDue(): Promise<void> {
    const due = await this.database.outside(claimDeliveries);
    await Promise.all(due.map((delivery) => this.deliver(delivery)));
  }

  private async deliver({ noticeId, workspaceId, attempts }: Delivery): Promise<void> {
    const webhook = await this.find(workspaceId);
    const notice = await this.database.inWorkspace(workspaceId, (tx) => findNotice(tx, noticeId));
    if (!webhook || !notice) return;
    const { id, kind, text, recordId, createdAt } = notice;
    const data = { workspaceId, recordId, text };
    const sent = await this.send(webhook, {
      id,
      type: `warden.${kind}`,
      timestamp: createdAt.toISOString(),
      data,
    });
    if (sent || attempts >= ATTEMPTS) await this.database.outside((tx) => deleteDelivery(tx, noticeId));
  }

  private async send(webhook: Rows.Webhook, message: WebhookMessage): Promise<boolean> {
    const { postWebhook } = await import('./post-webhook');
    const { workspaceId, secret } = webhook;
    const lastFailure = await postWebhook(webhook, message, this.config.settings.TRAILS_WEBHOOK_NETWORKS);
    await this.database.inWorkspace(workspaceId, (tx) => noteAttempt(tx, secret, lastFailure));
    return lastFailure === null;
  }

  private async find(workspaceId: string): Promise<Rows.Webhook | null> {
    return this.database.inWorkspace(workspaceId, findWebhook);
  }
}
