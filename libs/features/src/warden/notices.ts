import type { NoticeKind, WardenRecord } from '@trails/contracts';
import type { Tenant } from '@trails/database';

interface NewNotice {
  /** Names the matter. A second notice with the same key is dropped. */
  key: string;
  kind: NoticeKind;
  /** It may leave the server by webhook, so it names no person, case or evidence. */
  text: string;
  recordId?: string;
}

/** Puts a notice in the inbox of admins and reviewers, and on its way to the webhook. False for a repeat. */
export async function announce({ db, workspaceId }: Tenant, notice: NewNotice): Promise<boolean> {
  const [added] = await db.notice.createManyAndReturn({ data: notice, skipDuplicates: true });
  if (!added) return false;
  await db.$executeRaw`
    INSERT INTO webhook_deliveries (notice_id)
    SELECT ${added.id}::uuid FROM webhooks WHERE workspace_id = ${workspaceId}::uuid FOR KEY SHARE`;
  return true;
}

function alarmFor({ kind, action, cause }: WardenRecord): string | null {
  switch (kind) {
    case 'quarantine':
      return action === 'reverted+revoked'
        ? 'A forged run was quarantined. Its submitter is revoked, and all their contributions are reverted.'
        : 'A contribution made by the server itself failed its check and was quarantined. Nobody is revoked.';
    case 'tampering':
      return 'Deposit rows were changed in storage, and have been repaired from the chain. Nobody is revoked.';
    case 'chain-broken':
      return "A case's hash chain is broken. The case runs cold until an operator restores it.";
    case 'chain-restored':
      return "A case's hash chain is whole again.";
    case 'unverifiable':
      // The other causes are routine: an upgrade, pruning or erasure.
      return cause === 'run-altered' || cause === 'evidence-altered'
        ? "A run's inputs were changed in storage before its check. It does not count, and nobody is revoked."
        : null;
    default:
      return null;
  }
}

export async function announceRecord(tenant: Tenant, record: WardenRecord): Promise<void> {
  const text = record.drill ? null : alarmFor(record);
  if (text) await announce(tenant, { key: record.id, kind: record.kind, text, recordId: record.id });
}
