import type { WardenRecord } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { announce } from '../notices';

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

export async function announceRecord(tx: Transaction, record: WardenRecord): Promise<void> {
  const text = record.drill ? null : alarmFor(record);
  if (text) await announce(tx, { key: record.id, kind: record.kind, text, recordId: record.id });
}
