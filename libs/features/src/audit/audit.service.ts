import { Injectable } from '@nestjs/common';
import type {
  AuditCheckpoint,
  AuditEntry,
  AuditEvent,
  AuditFilters,
  AuditQuery,
  AuditRow,
  Page,
} from '@trails/contracts';
import { Database, type Queries, type Rows } from '@trails/database';
import { auditCheckpointMessage, findAuditFault } from '@trails/ledger';
import { z } from 'zod';
import { readAuditHead } from '../platform/audit-log';
import { numberCursor, toPage } from '../platform/paging';
import { SigningKeys } from '../platform/signing-keys';

const EXPORT_PAGE_SIZE = 2000;

function toEvent(row: Rows.AuditEntry): AuditEvent {
  const { workspaceId, sequence, action, actorId, caseId, subjectId } = row;
  const details = row.details as AuditEvent['details'];
  return {
    workspaceId,
    sequence,
    createdAt: row.createdAt.toISOString(),
    action,
    actorId,
    caseId,
    subjectId,
    details,
  };
}

function toEntry(row: Rows.AuditEntry): AuditEntry {
  return { ...toEvent(row), hash: row.hash, signature: { keyId: row.keyId, value: row.signature } };
}

const uuidsAmong = (ids: (string | null)[]): string[] =>
  [...new Set(ids)].filter((id): id is string => z.uuid().safeParse(id).success);

/** Their titles are known from the entries that record the deletions. */
function readDeletedCases(db: Queries, workspaceId: string): Promise<AuditFilters['deletedCases']> {
  return db.$queryRaw`
    SELECT case_id AS id, details ->> 'title' AS title FROM audit_entries
    WHERE workspace_id = ${workspaceId}::uuid AND action = 'case.deleted' AND details ->> 'title' IS NOT NULL`;
}

/** Reads the audit log for admins and reviewers. */
@Injectable()
export class AuditService {
  constructor(
    private readonly database: Database,
    private readonly keys: SigningKeys,
  ) {}

  async list(workspaceId: string, query: AuditQuery): Promise<Page<AuditRow>> {
    const { actorId, caseId } = query;
    return this.database.inWorkspace(workspaceId, async ({ db }) => {
      const rows = await db.auditEntry.findMany({
        where: {
          workspaceId,
          actorId,
          caseId,
          action: { startsWith: query.action },
          createdAt: { gte: query.from, lte: query.to },
          sequence: { lt: numberCursor(query) },
        },
        orderBy: { sequence: 'desc' },
        take: query.limit + 1,
      });
      const people = await db.user.findMany({
        where: {
          id: { in: uuidsAmong(rows.flatMap((row) => [row.actorId, row.subjectId])) },
          memberships: { some: { workspaceId } },
        },
      });
      const cases = await db.case.findMany({
        where: { workspaceId, id: { in: uuidsAmong(rows.map((row) => row.caseId)) } },
      });
      const known = new Map<string | null, Rows.User>(people.map((person) => [person.id, person]));
      const deleted = await readDeletedCases(db, workspaceId);
      const titles = new Map<string | null, string>(
        [...cases, ...deleted].map(({ id, title }) => [id, title]),
      );
      return toPage(
        rows,
        query,
        (row) => row.sequence,
        (row) => ({
          ...toEvent(row),
          actorName: known.get(row.actorId)?.name ?? null,
          actorEmail: known.get(row.actorId)?.email ?? null,
          subjectName: known.get(row.subjectId)?.name ?? null,
          subjectEmail: known.get(row.subjectId)?.email ?? null,
          caseTitle: titles.get(row.caseId) ?? null,
        }),
      );
    });
  }

  async filters(workspaceId: string): Promise<AuditFilters> {
    return this.database.inWorkspace(workspaceId, async ({ db }) => {
      const memberships = await db.membership.findMany({
        where: { workspaceId },
        select: { removedAt: true, user: { select: { id: true, name: true, email: true } } },
        orderBy: { user: { name: 'asc' } },
      });
      return {
        people: memberships.map(({ user, removedAt }) => ({ ...user, hasLeft: removedAt !== null })),
        deletedCases: await readDeletedCases(db, workspaceId),
      };
    });
  }

  async checkpoint(workspaceId: string): Promise<AuditCheckpoint> {
    const last = await this.database.inWorkspace(workspaceId, ({ db }) => readAuditHead(db, workspaceId));
    const head = { workspaceId: workspaceId.toLowerCase(), ...last, createdAt: new Date().toISOString() };
    const signature = this.keys.sign(auditCheckpointMessage(head));
    return {
      format: 'pheromone-trails-audit-checkpoint',
      version: 1,
      head,
      signature,
      keys: this.keys.publicKeys(),
    };
  }

  /** The text of an export, an entry to a line, read a page at a time. */
  async *export(workspaceId: string): AsyncGenerator<string> {
    const checkpoint = await this.checkpoint(workspaceId);
    yield `{"format":"pheromone-trails-audit","version":1,"checkpoint":${JSON.stringify(checkpoint)},"entries":[`;
    let separator = '\n';
    for await (const entries of this.entriesUpTo(checkpoint)) {
      yield separator + entries.map((entry) => JSON.stringify(entry)).join(',\n');
      separator = ',\n';
    }
    yield '\n]}\n';
  }

  /** What `trails verify` would say of an export taken now; null where it is whole. */
  async findFault(workspaceId: string): Promise<string | null> {
    const checkpoint = await this.checkpoint(workspaceId);
    const entries: AuditEntry[] = [];
    for await (const page of this.entriesUpTo(checkpoint)) entries.push(...page);
    return findAuditFault({ format: 'pheromone-trails-audit', version: 1, checkpoint, entries });
  }

  private async *entriesUpTo({
    head: { workspaceId, sequence },
  }: AuditCheckpoint): AsyncGenerator<AuditEntry[]> {
    for (let after = 0; ;) {
      const rows = await this.database.inWorkspace(workspaceId, ({ db }) =>
        db.auditEntry.findMany({
          where: { workspaceId, sequence: { gt: after, lte: sequence } },
          orderBy: { sequence: 'asc' },
          take: EXPORT_PAGE_SIZE,
        }),
      );
      if (rows.length === 0) return;
      yield rows.map(toEntry);
      after = rows[rows.length - 1].sequence;
    }
  }
}
