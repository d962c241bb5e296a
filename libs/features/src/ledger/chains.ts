import { Injectable } from '@nestjs/common';
import type { Checkpoint, LedgerEvent } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import {
  BrokenChainError,
  EMPTY_CHAIN,
  followChain,
  headMessage,
  requireHead,
  requireNoRollback,
  type SealedEntry,
  sealEntries,
  verifySignature,
} from '@trails/ledger';
import { LRUCache } from 'lru-cache';
import { SigningKeys } from '../signing';
import {
  ENTRIES_PER_PAGE,
  insertEntries,
  readEntryPage,
  readHead,
  type StoredHead,
} from './ledger-entry.store';

const REMEMBERED_HEADS = 1000;

/** Reads and extends a case's chain, under the signature on its head. */
@Injectable()
export class Chains {
  /** The message of each signature that this process has lately made or verified. */
  private readonly signed = new LRUCache<string, string>({ max: REMEMBERED_HEADS });

  constructor(private readonly keys: SigningKeys) {}

  requireSigned(caseId: string, head: StoredHead): void {
    const { keyId, signature: value } = head;
    if (value === null && head.lastStoredSequence === 0) return;
    if (keyId === null || value === null) throw new BrokenChainError('The signed head is missing.');
    const message = headMessage(caseId, head);
    const isKnown = this.signed.get(`${keyId}/${value}`) === message;
    if (!isKnown && !verifySignature(message, { keyId, value }, this.keys.publicKeys())) {
      throw new BrokenChainError("The head's signature is not valid.");
    }
    this.signed.set(`${keyId}/${value}`, message);
    if (head.lastStoredSequence > head.sequence) {
      throw new BrokenChainError('There are entries past the signed head.');
    }
  }

  /** The entries after one sequence number, up to and including another. */
  async entries(tx: Transaction, caseId: string, after: number, last: number): Promise<SealedEntry[]> {
    const entries: SealedEntry[] = [];
    for (let from = after; from < last; from += ENTRIES_PER_PAGE) {
      const page = await readEntryPage(tx, caseId, from, last, 'body');
      for (const [sequence, hash, body] of page) entries.push({ sequence, hash, body });
    }
    return entries;
  }

  /** Reads every stored entry again, whatever is cached. Returns the head, or throws `BrokenChainError`. */
  async verifyWhole(tx: Transaction, caseId: string, lastSeen: Checkpoint): Promise<Checkpoint> {
    const head = await readHead(tx, caseId);
    this.requireSigned(caseId, head);
    requireNoRollback([], head, lastSeen);
    let reached = EMPTY_CHAIN;
    for (let from = 0; from < head.sequence; from += ENTRIES_PER_PAGE) {
      // A sweep need not fetch the text. What a run reads is hashed by this process.
      const rows = await readEntryPage(tx, caseId, from, head.sequence, 'bodyHash');
      const page = rows.map(([sequence, hash, bodyHash]) => ({ sequence, hash, bodyHash }));
      reached = followChain(reached, page);
      requireNoRollback(page, head, lastSeen);
    }
    requireHead(reached, head);
    return reached;
  }

  /** Only a signed head is built on, so no edit is ever vouched for. */
  async append(
    tx: Transaction,
    caseId: string,
    head: StoredHead,
    events: LedgerEvent[],
  ): Promise<Checkpoint> {
    this.requireSigned(caseId, head);
    const entries = sealEntries(head, events, new Date().toISOString());
    const { sequence, hash } = entries[entries.length - 1];
    const message = headMessage(caseId, { sequence, hash });
    const { keyId, value: signature } = this.keys.sign(message);
    this.signed.set(`${keyId}/${signature}`, message);
    await insertEntries(tx, caseId, entries, { sequence, hash, keyId, signature });
    return { sequence, hash };
  }
}
