import { Injectable } from '@nestjs/common';
import type { Case, CaseRole, CaseState, Page, PageQuery } from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { checkAccess } from '../access/standing';
import { OUTDATED } from '../evidence/document-rows';
import { AuditLog } from '../platform/audit-log';
import { toPage, uuidCursor } from '../platform/paging';
import { found } from '../platform/refusal';
import type { CaseScope, WorkspaceScope } from '../platform/scope';
import { listHypotheses } from './hypotheses.service';

interface CaseFields {
  title: string;
  description: string;
}

/** `members` holds the caller's own row, if any. The description may quote evidence, so it is for members. */
function toCase({
  id,
  title,
  description,
  closed,
  createdAt,
  members,
}: Rows.Case & { members: Rows.CaseMember[] }): Case {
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
    return this.database.inWorkspace(scope.workspaceId, (tenant) => this.add(tenant, scope, fields));
  }

  /** Its creator is a case's first analyst. */
  async add(tenant: Tenant, { userId }: WorkspaceScope, { title, description }: CaseFields): Promise<Case> {
    const { db } = tenant;
    const row = await db.case.create({ data: { title, description } });
    const member = await db.caseMember.create({ data: { caseId: row.id, userId, role: 'analyst' } });
    this.audit.record(tenant, { action: 'case.created', actorId: userId, caseId: row.id });
    return toCase({ ...row, members: [member] });
  }

  async list(
    { workspaceId, userId }: WorkspaceScope,
    query: PageQuery,
    onlyCaseId?: string,
  ): Promise<Page<Case>> {
    const rows = await this.database.inWorkspace(workspaceId, async (tenant) => {
      const onlyOwn = await checkAccess(tenant, 'workspace:oversee', { userId });
      return tenant.db.case.findMany({
        where: {
          workspaceId,
          id: { lt: uuidCursor(query), equals: onlyCaseId },
          members: onlyOwn ? { some: { userId } } : undefined,
        },
        include: { members: { where: { userId } } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      });
    });
    return toPage(rows, query, (row) => row.id, toCase);
  }

  async readState({ workspaceId, caseId, userId }: CaseScope): Promise<CaseState> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const include = { members: { where: { userId } } };
      const row = found(await tenant.db.case.findUnique({ where: { id: caseId }, include }), 'case');
      const groups = await tenant.db.document.groupBy({
        by: ['status'],
        where: { caseId },
        _count: true,
        _sum: { fragmentCount: true },
      });
      const count = (status: string): number => groups.find((group) => group.status === status)?._count ?? 0;
      // A document that is being read again keeps its fragments meanwhile.
      const fragmentsIn = (status: string): number =>
        groups.find((group) => group.status === status)?._sum.fragmentCount ?? 0;
      return {
        ...toCase(row),
        graphVersion: row.graphVersion,
        eventSequence: row.eventSequence,
        fragmentCount: fragmentsIn('ready') + fragmentsIn('pending'),
        documentCounts: { pending: count('pending'), ready: count('ready'), failed: count('failed') },
        outdatedDocumentCount: await tenant.db.document.count({ where: { caseId, ...OUTDATED } }),
        hypotheses: await listHypotheses(tenant, caseId),
      };
    });
  }
}
