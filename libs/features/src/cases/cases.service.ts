import { Injectable } from '@nestjs/common';
import type { Case, CaseQuery, CaseRole, CaseState, Page } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { checkAccess } from '../access';
import { AuditLog } from '../audit';
import { type CaseScope, found, toPage, uuidCursor, type WorkspaceScope } from '../core';
import { type CaseWithMember, insertCase, listCasesFor, setCaseMember } from '../directory';
import { countEvidence, countOutdated } from '../documents';
import { listActiveHypotheses } from '../hypotheses';
import { makeCaseOnce } from '../idempotency';
import { Realtime } from '../live';

interface CaseFields {
  title: string;
  description: string;
}

/**  The description may quote evidence, so it is for members. */
function toCase({ id, title, description, closed, createdAt, members }: CaseWithMember): Case {
  const role = (members.at(0)?.role ?? null) as CaseRole | null;
  return {
    id,
    title,
    description: role ? description : '',
    role,
    closed,
    createdAt: createdAt.toISOString(),
  };
}

@Injectable()
export class CasesService {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly realtime: Realtime,
  ) {}

  async create(scope: WorkspaceScope, fields: CaseFields): Promise<Case> {
    return this.database.inWorkspace(scope.workspaceId, (tx) => this.add(tx, scope, fields));
  }

  /** Its creator is a case's first analyst. `fill` gives it its contents, unless the request is a repeat. */
  async add(
    tx: Transaction,
    scope: WorkspaceScope,
    { title, description }: CaseFields,
    fill?: (scope: CaseScope) => Promise<void>,
  ): Promise<Case> {
    const { workspaceId, userId } = scope;
    const id = await makeCaseOnce(tx, scope, async () => {
      const { id: caseId } = await insertCase(tx, { title, description });
      await setCaseMember(tx, caseId, userId, 'analyst');
      this.audit.record(tx, { action: 'case.created', actorId: userId, caseId });
      this.realtime.workspaceChanged(tx);
      await fill?.({ workspaceId, userId, caseId });
      return caseId;
    });
    return toCase(found((await listCasesFor(tx, userId, { ids: [id] })).at(0), 'case'));
  }

  async list(
    { workspaceId, userId }: WorkspaceScope,
    query: CaseQuery,
    onlyCaseId?: string,
  ): Promise<Page<Case>> {
    const rows = await this.database.inWorkspace(workspaceId, async (tx) => {
      const onlyOwn = await checkAccess(tx, 'workspace:oversee', { userId });
      return listCasesFor(tx, userId, {
        ids: onlyCaseId ? [onlyCaseId] : undefined,
        beforeId: uuidCursor(query),
        onlyOwn: onlyOwn !== null || query.joined === 'true',
        q: query.q,
        take: query.limit + 1,
      });
    });
    return toPage(rows, query, (row) => row.id, toCase);
  }

  async readState({ workspaceId, caseId, userId }: CaseScope): Promise<CaseState> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const row = found((await listCasesFor(tx, userId, { ids: [caseId] })).at(0), 'case');
      return {
        ...toCase(row),
        graphVersion: row.graphVersion,
        eventSequence: row.eventSequence,
        ...(await countEvidence(tx, caseId)),
        outdatedDocumentCount: await countOutdated(tx, caseId),
        hypotheses: await listActiveHypotheses(tx, caseId),
      };
    });
  }
}
