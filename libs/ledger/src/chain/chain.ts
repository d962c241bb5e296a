import { hash } from 'node:crypto';
import type { Checkpoint, LedgerEvent } from '@trails/contracts';
import { CHAIN_START } from '../crypto';

const ENTRY_VERSION = 1;

export const EMPTY_CHAIN: Checkpoint = { sequence: 0, hash: CHAIN_START };

export type LedgerEntry = LedgerEvent & { version: number; at: string };

/** An entry as it is stored. The hash covers the very text, so verifying parses nothing. */
export interface SealedEntry extends Checkpoint {
  body: string;
}

/** An entry without its text, which is all that following a chain takes. */
export interface ChainLink extends Checkpoint {
  bodyHash: string;
}

/** Says where and how a stored chain differs from what the server signed. */
export class BrokenChainError extends Error {}

function hashEntry(previousHash: string, bodyHash: string): string {
  return hash('sha256', `ledger-entry\n${previousHash}\n${bodyHash}`);
}

export function linkOf(entry: SealedEntry): ChainLink {
  return { sequence: entry.sequence, hash: entry.hash, bodyHash: hash('sha256', entry.body) };
}

/** What the server signs. It names the case, so one case's chain cannot stand in for another's. */
export function headMessage(caseId: string, head: Checkpoint): string {
  return `ledger-head\n${caseId.toLowerCase()}\n${head.sequence}\n${head.hash}`;
}

export function sealEntries(head: Checkpoint, events: LedgerEvent[], at: string): SealedEntry[] {
  let previous = head;
  return events.map((event) => {
    const body = JSON.stringify({ version: ENTRY_VERSION, at, ...event });
    const sealed = {
      sequence: previous.sequence + 1,
      hash: hashEntry(previous.hash, hash('sha256', body)),
      body,
    };
    previous = sealed;
    return sealed;
  });
}

/** Follows stored entries on from `start`. They prove nothing until `requireHead` accepts where they end. */
export function followChain(start: Checkpoint, entries: readonly ChainLink[]): Checkpoint {
  let { sequence, hash: reached } = start;
  for (const entry of entries) {
    sequence += 1;
    if (entry.sequence !== sequence) throw new BrokenChainError(`Entry ${sequence} is missing.`);
    reached = hashEntry(reached, entry.bodyHash);
    if (entry.hash !== reached) throw new BrokenChainError(`Entry ${sequence} has been edited.`);
  }
  return { sequence, hash: reached };
}

export function requireHead(reached: Checkpoint, signedHead: Checkpoint): void {
  if (reached.sequence < signedHead.sequence) {
    throw new BrokenChainError(`Entry ${reached.sequence + 1} is missing.`);
  }
  if (reached.hash !== signedHead.hash) {
    throw new BrokenChainError('The entries do not lead to the signed head: they have been rewritten.');
  }
}

export function openEntry({ body }: Pick<SealedEntry, 'body'>): LedgerEntry {
  const entry = JSON.parse(body) as LedgerEntry;
  if (entry.version > ENTRY_VERSION) {
    throw new BrokenChainError('The ledger was written by a newer release. Upgrade this server.');
  }
  return entry;
}

/** An old head is validly signed too, so a chain must also pass through where it was last seen to end. */
export function requireNoRollback(
  entries: readonly Checkpoint[],
  head: Checkpoint,
  lastSeen: Checkpoint,
): void {
  const there = entries.find(({ sequence }) => sequence === lastSeen.sequence);
  if (head.sequence < lastSeen.sequence || (there && there.hash !== lastSeen.hash)) {
    throw new BrokenChainError(
      `The chain has been rolled back: an earlier sweep saw another entry ${lastSeen.sequence}.`,
    );
  }
}
