import { Injectable } from '@nestjs/common';
import type { LedgerQuery, LedgerRow, Page } from '@trails/contracts';
import { Database, Prisma } from '@trails/database';
import { z } from 'zod';
import { readCursor, toPage } from '../platform/paging';
import { Enforcer } from './enforcer';
import { readNames } from './names';

type StoredRow = Omit<LedgerRow, 'status' | 'names'>;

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

/** Ledger entries as storage has them, so that a reviewer can look into a broken chain too. */
@Injectable()
export class LedgerListService {
  constructor(
    private readonly database: Database,
    private readonly enforcer: Enforcer,
  ) {}

  async list(workspaceId: string, query: LedgerQuery): Promise<Page<LedgerRow>> {
    const conditions = [Prisma.sql`workspace_id = ${workspaceId}::uuid`, ...conditionsOf(query)];
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const rows = await tenant.db.$queryRaw<StoredRow[]>`
        SELECT case_id AS "caseId", sequence, hash, at, kind, person_id AS "personId", verdict,
          coalesce(entry #>> '{contribution,id}', entry ->> 'contributionId') AS "contributionId",
          coalesce(entry #>> '{contribution,origin}', entry #>> '{contribution,kind}') AS source,
          jsonb_array_length(entry #> '{contribution,deposits}') AS "depositCount",
          entry ->> 'recordId' AS "recordId"
        FROM (
          SELECT * FROM ledger_entries WHERE ${Prisma.join(conditions, ' AND ')}
          ORDER BY at DESC, case_id DESC, sequence DESC LIMIT ${query.limit + 1}
        ) page, LATERAL (SELECT body::jsonb AS entry) parsed
        ORDER BY at DESC, case_id DESC, sequence DESC`;
      const ledgers = await this.enforcer.read(tenant, [...new Set(rows.map((row) => row.caseId))]);
      const namesOf = await readNames(
        tenant,
        rows.flatMap((row) => [row.caseId, row.personId]),
      );
      const toRow = (row: StoredRow): LedgerRow => ({
        ...row,
        status: ledgers.get(row.caseId)?.contribution(row.contributionId ?? '')?.status ?? null,
        names: namesOf([row.caseId, row.personId]),
      });
      return toPage(rows, query, (row) => `${row.at}_${row.caseId}_${row.sequence}`, toRow);
    });
  }
}
