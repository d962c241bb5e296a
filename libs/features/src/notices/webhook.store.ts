import { column, type Rows, type Transaction } from '@trails/database';

const DELIVERIES_AT_ONCE = 20;
/** The waits double from here. */
const FIRST_RETRY_SECONDS = 20;

export type Delivery = Omit<Rows.WebhookDelivery, 'dueAt'>;

export function findWebhook({ db, workspaceId }: Transaction): Promise<Rows.Webhook | null> {
  return db.webhook.findUnique({ where: { workspaceId } });
}

export async function saveWebhook(
  { db, workspaceId }: Transaction,
  url: string,
  secret: string,
): Promise<void> {
  const fields = { url, secret, lastAttemptAt: null, lastFailure: null };
  await db.webhook.upsert({ where: { workspaceId }, create: { workspaceId, ...fields }, update: fields });
}

export async function deleteWebhook({ db, workspaceId }: Transaction): Promise<void> {
  await db.webhook.deleteMany({ where: { workspaceId } });
}

/** Does nothing where the webhook has been replaced since. */
export async function noteAttempt(
  { db, workspaceId }: Transaction,
  secret: string,
  lastFailure: string | null,
): Promise<void> {
  await db.webhook.updateMany({
    where: { workspaceId, secret },
    data: { lastAttemptAt: new Date(), lastFailure },
  });
}

/** Does nothing where the workspace has no webhook. */
export async function queueDelivery({ db, workspaceId }: Transaction, noticeId: string): Promise<void> {
  await db.$executeRaw`
    INSERT INTO webhook_deliveries (notice_id)
    SELECT ${noticeId}::uuid FROM webhooks WHERE workspace_id = ${workspaceId}::uuid FOR KEY SHARE`;
}

/**
 * Claiming a delivery already schedules its retry, so a process that dies in mid-send loses nothing. One that is
 * due later than its wait allows was dated by a clock that has since been set back.
 */
export function claimDeliveries(tx: Transaction): Promise<Delivery[]> {
  return tx.rows({ noticeId: column.text, workspaceId: column.text, attempts: column.number })`
    UPDATE webhook_deliveries
    SET attempts = attempts + 1, due_at = now() + ${FIRST_RETRY_SECONDS} * 2 ^ attempts * interval '1 second'
    WHERE notice_id IN (
      SELECT notice_id FROM webhook_deliveries
      WHERE due_at <= now() OR due_at > now() + ${FIRST_RETRY_SECONDS} * 2 ^ attempts * interval '1 second'
      ORDER BY due_at LIMIT ${DELIVERIES_AT_ONCE} FOR UPDATE SKIP LOCKED
    ) RETURNING notice_id AS "noticeId", workspace_id AS "workspaceId", attempts`;
}

export async function deleteDelivery({ db }: Transaction, noticeId: string): Promise<void> {
  await db.webhookDelivery.deleteMany({ where: { noticeId } });
}
