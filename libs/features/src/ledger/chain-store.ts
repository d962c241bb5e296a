import { Injectable } from '@nestjs/common';
import type { Checkpoint, LedgerEvent } from '@trails/contracts';
import type { SqlTenant } from '@trails/database';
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
import { SigningKeys } from '../platform/signing-keys';

const PAGE_SIZE = 5000;
const REMEMBERED_HEADS = 1000;

/** A case's head as storage has it. The signature is null for a case with no entries yet. */
export interface StoredHead extends Checkpoint {
  keyId: string | null;
  signature: string | null;
  lastStoredSequence: number;
  /** What the last sweep found wrong. */
  fault: string | null;
}

/** A page comes as one text, which is several times faster than rows. No honest entry holds a tab or a line break. */
async function readPage(
  { sql }: SqlTenant,
  caseId: string,
  after: number,
  last: number,
  content: 'body' | 'bodyHash',
): Promise<[sequence: number, hash: string, content: string][]> {
  const [{ lines }] = await sql<{ lines: string | null }>`
    SELECT string_agg(sequence || E'\\t' || hash || E'\\t' ||
      CASE WHEN ${content === 'body'}::boolean THEN body ELSE encode(sha256(convert_to(body, 'UTF8')), 'hex') END,
      E'\\n' ORDER BY sequence
    ) AS lines FROM (
      SELECT sequence, hash, body FROM ledger_entries
      WHERE case_id = ${caseId}::uuid AND sequence > ${after} AND sequence <= ${Math.min(after + PAGE_SIZE, last)}
      ORDER BY sequence OFFSET 0
    ) page`;
  return (lines?.split('\n') ?? []).map((line) => {
    const [sequence, hash = '', ...rest] = line.split('\t');
    return [Number(sequence), hash, rest.join('\t')];
  });
}

/** The rows of a case's chain, and the signature on its head. */
@Injectable()
export class ChainStore {
  /** The message of each signature that this process has lately made or verified. */
  private readonly signed = new LRUCache<string, string>({ max: REMEMBERED_HEADS });

  constructor(private readonly keys: SigningKeys) {}

  async readHead({ sql }: SqlTenant, caseId: string): Promise<StoredHead> {
    const [head] = await sql<StoredHead>`
      SELECT coalesce(h.sequence, 0) AS sequence, coalesce(h.hash, ${EMPTY_CHAIN.hash}) AS hash,
        h.key_id AS "keyId", h.signature, s.fault,
        coalesce((SELECT sequence FROM ledger_entries WHERE case_id = c.id ORDER BY 1 DESC LIMIT 1), 0) AS "lastStoredSequence"
      FROM (SELECT ${caseId}::uuid AS id) c
      LEFT JOIN ledger_heads h ON h.case_id = c.id
      LEFT JOIN sweeps s ON s.case_id = c.id`;
    return head;
  }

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
  async entries(tenant: SqlTenant, caseId: string, after: number, last: number): Promise<SealedEntry[]> {
    const entries: SealedEntry[] = [];
    for (let from = after; from < last; from += PAGE_SIZE) {
      const page = await readPage(tenant, caseId, from, last, 'body');
      for (const [sequence, hash, body] of page) entries.push({ sequence, hash, body });
    }
    return entries;
  }

  /** Reads every stored entry again, whatever is cached. Returns the head, or throws `BrokenChainError`. */
  async verifyWhole(tenant: SqlTenant, caseId: string, lastSeen: Checkpoint): Promise<Checkpoint> {
    const head = await this.readHead(tenant, caseId);
    this.requireSigned(caseId, head);
    requireNoRollback([], head, lastSeen);
    let reached = EMPTY_CHAIN;
    for (let from = 0; from < head.sequence; from += PAGE_SIZE) {
      // A sweep need not fetch the text. What a run reads is hashed by this process.
      const rows = await readPage(tenant, caseId, from, head.sequence, 'bodyHash');
      const page = rows.map(([sequence, hash, bodyHash]) => ({ sequence, hash, bodyHash }));
      reached = followChain(reached, page);
      requireNoRollback(page, head, lastSeen);
    }
    requireHead(reached, head);
    return reached;
  }

  /** The caller holds the case's lock. Only a signed head is built on, so no edit is ever vouched for. */
  async append(
    tenant: SqlTenant,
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
    await tenant.sql`
      WITH entries AS (
        INSERT INTO ledger_entries (case_id, sequence, hash, body)
        SELECT ${caseId}::uuid, * FROM json_to_recordset(${JSON.stringify(entries)}::json)
          AS entry (sequence integer, hash text, body text)
      )
      INSERT INTO ledger_heads (case_id, sequence, hash, key_id, signature)
      VALUES (${caseId}::uuid, ${sequence}::integer, ${hash}, ${keyId}, ${signature})
      ON CONFLICT (case_id) DO UPDATE
      SET sequence = excluded.sequence, hash = excluded.hash, key_id = excluded.key_id, signature = excluded.signature`;
    return { sequence, hash };
  }
}
