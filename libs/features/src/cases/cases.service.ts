import { Injectable } from '@nestjs/common';
import type { Case, CaseRole, CaseState, Page, PageQuery } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { checkAccess } from '../access';
import { AuditLog } from '../audit';
import { type CaseScope, found, toPage, uuidCursor, type WorkspaceScope } from '../core';
import { type CaseWithMember, insertCase, listCasesFor, setCaseMember } from '../directory';
import { countEvidence, countOutdated } from '../documents';
import { listHypotheses } from '../hypotheses';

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
  ) {}

  async create(scope: WorkspaceScope, fields: CaseFields): Promise<Case> {
    return this.database.inWorkspace(scope.workspaceId, (tx) => this.add(tx, scope, fields));
  }

  /** Its creator is a case's first analyst. */
  async add(tx: Transaction, { userId }: WorkspaceScope, { title, description }: CaseFields): Promise<Case> {
    const row = await insertCase(tx, { title, description });
    const member = await setCaseMember(tx, row.id, userId, 'analyst');
    this.audit.record(tx, { action: 'case.created', actorId: userId, caseId: row.id });
    return toCase({ ...row, members: [member] });
  }

  async list(
    { workspaceId, userId }: WorkspaceScope,
    query: PageQuery,
    onlyCaseId?: string,
  ): Promise<Page<Case>> {
    const rows = await this.database.inWorkspace(workspaceId, async (tx) => {
      const onlyOwn = await checkAccess(tx, 'workspace:oversee', { userId });
      return listCasesFor(tx, userId, {
        ids: onlyCaseId ? [onlyCaseId] : undefined,
        beforeId: uuidCursor(query),
        onlyOwn: onlyOwn !== null,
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
        hypotheses: await listHypotheses(tx, caseId),
      };
    });
  }
}
