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
import { Database, type Rows } from '@trails/database';
import { auditCheckpointMessage, findAuditFault } from '@trails/ledger';
import { holdsSearch, toPage } from '../core';
import { findPeople, listCases, listMembersEver, uuidsAmong } from '../directory';
import { SigningKeys } from '../signing';
import {
  auditEntriesBetween,
  pageOfAuditEntries,
  readAuditHead,
  readDeletedCases,
} from './audit-entry.store';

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

/** Reads the audit log for admins and reviewers. */
@Injectable()
export class AuditService {
  constructor(
    private readonly database: Database,
    private readonly keys: SigningKeys,
  ) {}

  async list(workspaceId: string, query: AuditQuery): Promise<Page<AuditRow>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfAuditEntries(tx, query);
      const people = await findPeople(
        tx,
        rows.flatMap((row) => [row.actorId, row.subjectId]),
      );
      const cases = await listCases(tx, { ids: uuidsAmong(rows.map((row) => row.caseId)) });
      const known = new Map<string | null, (typeof people)[0]>(people.map((person) => [person.id, person]));
      const deleted = await readDeletedCases(tx);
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

  async filters(workspaceId: string, { q, limit }: { q?: string; limit?: number }): Promise<AuditFilters> {
    return this.database.inWorkspace(workspaceId, async (tx) => ({
      people: (await listMembersEver(tx, q, limit)).map(({ user: { id, name, email }, removedAt }) => ({
        id,
        name,
        email,
        hasLeft: removedAt !== null,
      })),
      deletedCases: (await readDeletedCases(tx))
        .filter(({ id, title }) => id === q || holdsSearch(title, q))
        .slice(0, limit),
    }));
  }

  async checkpoint(workspaceId: string): Promise<AuditCheckpoint> {
    const last = await this.database.inWorkspace(workspaceId, readAuditHead);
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
      const rows = await this.database.inWorkspace(workspaceId, (tx) =>
        auditEntriesBetween(tx, after, sequence),
      );
      if (rows.length === 0) return;
      yield rows.map(toEntry);
      after = rows[rows.length - 1].sequence;
    }
  }
}
