import type { AuditCheckpoint, AuditEntry, AuditEvent, AuditExport, PublicKey } from '@trails/contracts';
import { CHAIN_START, chainHash, findKeyFault, keysFrom, verifySignature } from '../crypto';

export const hashAuditEvent = (previousHash: string, event: AuditEvent): string =>
  chainHash('audit-entry', previousHash, event);

export const auditEntryMessage = (hash: string): string => `audit-entry\n${hash}`;

export const auditCheckpointMessage = (head: AuditCheckpoint['head']): string =>
  `audit-checkpoint\n${chainHash('audit-checkpoint', CHAIN_START, head)}`;

/** What the reader already trusts. With neither, only the file's own consistency is checked. */
export interface AuditAnchor {
  publicKey?: string;
  earlier?: AuditCheckpoint;
}

function findCheckpointFault({ head, signature, keys }: AuditCheckpoint, trustedKey?: string): string | null {
  const signed = verifySignature(auditCheckpointMessage(head), signature, keysFrom(keys, trustedKey));
  return findKeyFault(keys, trustedKey) ?? (signed ? null : "The checkpoint's signature is not valid.");
}

// Every entry is signed, or one rewritten in storage would be vouched for by the next checkpoint.
function findEntryFault(entries: AuditEntry[], keys: PublicKey[]): string | null {
  let previousHash = CHAIN_START;
  for (const [index, { hash, signature, ...event }] of entries.entries()) {
    const place = index + 1;
    if (event.sequence !== place)
      return `There is a gap: entry ${event.sequence} stands where ${place} belongs.`;
    if (
      hashAuditEvent(previousHash, event) !== hash ||
      !verifySignature(auditEntryMessage(hash), signature, keys)
    ) {
      return `Entry ${place} has been edited.`;
    }
    previousHash = hash;
  }
  return null;
}

function findHeadFault(
  entries: AuditEntry[],
  { sequence, hash }: AuditCheckpoint['head'],
  name: string,
): string | null {
  if (entries.length < sequence) {
    return `The log is truncated: it ends at entry ${entries.length}, and ${name} is at ${sequence}.`;
  }
  return (entries[sequence - 1]?.hash ?? CHAIN_START) === hash
    ? null
    : `The log has been rewritten: entry ${sequence} is not the one that ${name} saw.`;
}

function findRollback({ checkpoint, entries }: AuditExport, earlier: AuditCheckpoint): string | null {
  if (earlier.head.workspaceId !== checkpoint.head.workspaceId)
    return 'The earlier checkpoint is of another workspace.';
  if (findCheckpointFault(earlier)) return 'The earlier checkpoint is itself damaged.';
  if (findCheckpointFault(checkpoint, earlier.keys.at(-1)?.publicKey)) {
    return "This log is not signed by the earlier checkpoint's key or a successor of it.";
  }
  return findHeadFault(entries, earlier.head, 'the earlier checkpoint');
}

/** Returns the first thing that is wrong with an exported audit log, or null where it is whole. */
export function findAuditFault(log: AuditExport, { publicKey, earlier }: AuditAnchor = {}): string | null {
  const { checkpoint, entries } = log;
  return (
    findCheckpointFault(checkpoint, publicKey) ??
    findEntryFault(entries, checkpoint.keys) ??
    findHeadFault(entries, checkpoint.head, 'its checkpoint') ??
    (entries.length > checkpoint.head.sequence ? 'The log goes on past its checkpoint.' : null) ??
    (earlier ? findRollback(log, earlier) : null)
  );
}
