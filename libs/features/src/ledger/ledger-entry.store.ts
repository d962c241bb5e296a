import type { Checkpoint, LedgerQuery, LedgerRow } from '@trails/contracts';
import { column, Prisma, type Transaction } from '@trails/database';
import { EMPTY_CHAIN, type SealedEntry } from '@trails/ledger';
import { z } from 'zod';
import { readCursor } from '../core';

export const ENTRIES_PER_PAGE = 5000;

/** A case's head as storage has it. The signature is null for a case with no entries yet. */
export interface StoredHead extends Checkpoint {
  keyId: string | null;
  signature: string | null;
  lastStoredSequence: number;
  /** What the last sweep found wrong. */
  fault: string | null;
}

const { number, numberOrNull, text, textOrNull } = column;

/** One statement, because the head and the last entry must be seen at the same moment. */
export async function readHead(tx: Transaction, caseId: string): Promise<StoredHead> {
  const [head] = await tx.rows({
    sequence: number,
    hash: text,
    keyId: textOrNull,
    signature: textOrNull,
    fault: textOrNull,
    lastStoredSequence: number,
  })`
    SELECT coalesce(h.sequence, 0) AS sequence, coalesce(h.hash, ${EMPTY_CHAIN.hash}) AS hash,
      h.key_id AS "keyId", h.signature, s.fault,
      coalesce((SELECT sequence FROM ledger_entries WHERE case_id = c.id ORDER BY 1 DESC LIMIT 1), 0)
        AS "lastStoredSequence"
    FROM (SELECT ${caseId}::uuid AS id) c
    LEFT JOIN ledger_heads h ON h.case_id = c.id LEFT JOIN sweeps s ON s.case_id = c.id`;
  return head;
}

/** A page comes as one text, which is several times faster than rows. No honest entry holds a tab or a line break. */
export async function readEntryPage(
  tx: Transaction,
  caseId: string,
  after: number,
  last: number,
  content: 'body' | 'bodyHash',
): Promise<[sequence: number, hash: string, content: string][]> {
  const [{ lines }] = await tx.rows({ lines: textOrNull })`
    SELECT string_agg(sequence || E'\\t' || hash || E'\\t' ||
      CASE WHEN ${content === 'body'}::boolean THEN body ELSE encode(sha256(convert_to(body, 'UTF8')), 'hex') END,
      E'\\n' ORDER BY sequence
    ) AS lines
    FROM ledger_entries
    WHERE case_id = ${caseId}::uuid AND sequence > ${after} AND sequence <= ${Math.min(after + ENTRIES_PER_PAGE, last)}`;
  return (lines?.split('\n') ?? []).map((line) => {
    const [sequence, hash = '', ...rest] = line.split('\t');
    return [Number(sequence), hash, rest.join('\t')];
  });
}

export async function insertEntries(
  tx: Transaction,
  caseId: string,
  entries: SealedEntry[],
  head: Checkpoint & { keyId: string; signature: string },
): Promise<void> {
  tx.requireLock(caseId);
  await tx.db.ledgerEntry.createMany({
    data: entries.map(({ sequence, hash, body }) => ({ caseId, sequence, hash, body })),
  });
  await tx.db.ledgerHead.upsert({ where: { caseId }, create: { caseId, ...head }, update: head });
}

export async function caseIdsContributedTo(
  { db, workspaceId }: Transaction,
  personId: string,
): Promise<string[]> {
  const groups = await db.ledgerEntry.groupBy({ by: ['caseId'], where: { workspaceId, personId } });
  return groups.map(({ caseId }) => caseId);
}

const cursorSchema = z
  .string()
  .transform((cursor) => cursor.split('_'))
  .pipe(z.tuple([z.iso.datetime(), z.uuid(), z.string().regex(/^\d{1,9}$/)]));

function conditionsOf(query: LedgerQuery): Prisma.Sql[] {
  const { caseId, personId, verdict, from, to } = query;
  const cursor = readCursor(query, cursorSchema);
  return [
    caseId && Prisma.sql`case_id = ${caseId}::uuid`,
    personId && Prisma.sql`person_id = ${personId}`,
    verdict && Prisma.sql`verdict = ${verdict}`,
    from && Prisma.sql`at >= ${new Date(from).toISOString()}`,
    to && Prisma.sql`at <= ${new Date(to).toISOString()}`,
    cursor && Prisma.sql`(at, case_id, sequence) < (${cursor[0]}, ${cursor[1]}::uuid, ${cursor[2]}::int)`,
  ].filter((condition) => !!condition);
}

export type ListedEntry = Omit<LedgerRow, 'status' | 'names'>;

/** Entries as storage has them, newest first, so a tampered one may lack any field. Their bodies stay in Postgres. */
export async function pageOfEntries(tx: Transaction, query: LedgerQuery): Promise<ListedEntry[]> {
  const conditions = [Prisma.sql`workspace_id = ${tx.workspaceId}::uuid`, ...conditionsOf(query)];
  const described = {
    at: textOrNull,
    kind: textOrNull,
    personId: textOrNull,
    verdict: textOrNull,
    source: textOrNull,
  };
  const cited = { contributionId: textOrNull, depositCount: numberOrNull, recordId: textOrNull };
  const rows = await tx.rows({ caseId: text, sequence: number, hash: text, ...described, ...cited })`
    SELECT case_id AS "caseId", sequence, hash, at, kind, person_id AS "personId", verdict,
      coalesce(entry #>> '{contribution,id}', entry ->> 'contributionId') AS "contributionId",
      coalesce(entry #>> '{contribution,origin}', entry #>> '{contribution,kind}') AS source,
      jsonb_array_length(entry #> '{contribution,deposits}') AS "depositCount", entry ->> 'recordId' AS "recordId"
    FROM (
      SELECT * FROM ledger_entries WHERE ${Prisma.join(conditions, ' AND ')}
      ORDER BY at DESC, case_id DESC, sequence DESC LIMIT ${query.limit + 1}
    ) page, LATERAL (SELECT body::jsonb AS entry) parsed
    ORDER BY at DESC, case_id DESC, sequence DESC`;
  return rows;
}
