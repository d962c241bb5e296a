import { Injectable } from '@nestjs/common';
import type {
  Page,
  PageQuery,
  Provenance,
  Research,
  ResearchConsent,
  ResearchRequest,
} from '@trails/contracts';
import { Database, type Rows, type Tenant } from '@trails/database';
import { type Erasure, EvidenceHooks } from '../evidence/evidence-hooks';
import { AuditLog } from '../platform/audit-log';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { Config } from '../platform/config';
import { Outbox } from '../platform/outbox';
import { toPage, uuidCursor } from '../platform/paging';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope, WorkspaceScope } from '../platform/scope';

const NOT_SET_UP = "Web research is not set up. The server's operator can set FIRECRAWL_API_KEY.";
/** Each costs the operator credits, so a script that runs away is stopped early. */
const MOST_OPEN = 20;

@Injectable()
export class ResearchService {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly outbox: Outbox,
    private readonly feed: CaseFeed,
    private readonly audit: AuditLog,
    hooks: EvidenceHooks,
  ) {
    hooks.onErasure(forgetErased);
  }

  async readConsent({ workspaceId }: WorkspaceScope): Promise<ResearchConsent> {
    return this.database.inWorkspace(workspaceId, (tenant) => this.consent(tenant));
  }

  async setConsent({ workspaceId, userId }: WorkspaceScope, allowed: boolean): Promise<ResearchConsent> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const { serviceUrl } = await this.consent(tenant);
      if (allowed && serviceUrl === null) throw new Refusal(409, NOT_SET_UP);
      await tenant.db.researchConsent.deleteMany({ where: { workspaceId } });
      if (allowed && serviceUrl)
        await tenant.db.researchConsent.createMany({ data: { serviceUrl }, skipDuplicates: true });
      this.audit.record(tenant, {
        action: allowed ? 'research.allowed' : 'research.forbidden',
        actorId: userId,
      });
      return { serviceUrl, allowed };
    });
  }

  /** Throws unless the workspace may send to Firecrawl now. */
  async requireConsent(tenant: Tenant): Promise<void> {
    const { serviceUrl, allowed } = await this.consent(tenant);
    if (serviceUrl === null) throw new Refusal(409, NOT_SET_UP);
    if (!allowed) throw new Refusal(409, 'An admin of this workspace has to allow web research first.');
  }

  async start(scope: CaseScope, request: ResearchRequest): Promise<Research> {
    const { caseId } = scope;
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await this.requireConsent(tenant);
      await lockCase(tenant, caseId);
      if ((await tenant.db.research.count({ where: { caseId, status: 'fetching' } })) >= MOST_OPEN) {
        throw new Refusal(
          429,
          `${MOST_OPEN} searches are waiting in this case already. Let them finish first.`,
        );
      }
      const row = await tenant.db.research.create({ data: { caseId, authorId: scope.userId, request } });
      await this.outbox.add(tenant, 'research.advance', caseId, row.id);
      await this.feed.append(tenant, scope, 'research.started', row.id);
      this.audit.recordAct(tenant, scope, 'research.started', row.id);
      return toResearch(row, []);
    });
  }

  /** The worker sees it within a second, and hangs up. */
  async cancel(scope: CaseScope, id: string): Promise<void> {
    await this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      await this.feed.append(tenant, scope, 'research.cancelled', id);
      const where = { caseId: scope.caseId, id };
      const { status } = found(await tenant.db.research.findFirst({ where }), 'research');
      if (status !== 'fetching') throw new Refusal(409, 'This research is no longer fetching pages.');
      await tenant.db.research.updateMany({ where, data: { status: 'cancelled' } });
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<Research>> {
    return this.database.inWorkspace(workspaceId, async ({ db }) => {
      const rows = await db.research.findMany({
        where: { caseId, id: { lt: uuidCursor(query) } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
      });
      const documents = await db.document.findMany({
        where: { caseId, id: { in: rows.flatMap((row) => row.documentIds) } },
      });
      return toPage(
        rows,
        query,
        ({ id }) => id,
        (row) => toResearch(row, documents),
      );
    });
  }

  /** Consent is to one service. It lapses if the operator points the server at another. */
  private async consent({ db, workspaceId }: Tenant): Promise<ResearchConsent> {
    const { FIRECRAWL_API_KEY, FIRECRAWL_BASE_URL } = this.config.settings;
    const serviceUrl = FIRECRAWL_API_KEY ? new URL(FIRECRAWL_BASE_URL).origin : null;
    const given = await db.researchConsent.findUnique({ where: { workspaceId } });
    return { serviceUrl, allowed: given?.serviceUrl === serviceUrl };
  }
}

function toResearch(row: Rows.Research, documents: Rows.Document[]): Research {
  const { id, failure, runId, credits } = row;
  const pages = row.documentIds.flatMap((documentId) => {
    const document = documents.find((candidate) => candidate.id === documentId);
    return document
      ? { documentId, name: document.names[0], url: (document.provenance as Provenance | null)?.url ?? null }
      : [];
  });
  return {
    id,
    request: row.request as ResearchRequest,
    status: row.status as Research['status'],
    progress: row.status === 'fetching' ? (row.progress as Research['progress']) : null,
    credits,
    failure,
    pages,
    skipped: (row.skipped ?? []) as Research['skipped'],
    analysis: row.analysis as Research['analysis'],
    runId,
    createdAt: row.createdAt.toISOString(),
  };
}

/** A single page's record is nothing but its address. A model's hypotheses draw on every page, so all its work goes. */
async function forgetErased({ db }: Tenant, { caseId, documentIds }: Erasure): Promise<void> {
  // Those that have been run are hypotheses of the case by now, and erasure reads a model's words more strictly.
  await db.$executeRaw`
    WITH proposed AS (
      SELECT proposal ->> 'text' AS text FROM researches, json_array_elements(analysis -> 'hypotheses') AS proposal
      WHERE case_id = ${caseId}::uuid AND document_ids && ${documentIds}::text[]
    )
    UPDATE hypotheses SET proposed_by_model = true
    WHERE case_id = ${caseId}::uuid AND (text IN (TABLE proposed) OR id IN (
      SELECT hypothesis_id FROM runs WHERE case_id = ${caseId}::uuid AND request ->> 'question' IN (TABLE proposed)
    ))`;
  await db.$executeRaw`
    DELETE FROM researches
    WHERE case_id = ${caseId}::uuid AND document_ids && ${documentIds}::text[] AND request->>'kind' = 'page'`;
  await db.$executeRaw`
    UPDATE researches SET analysis = NULL WHERE case_id = ${caseId}::uuid AND document_ids && ${documentIds}::text[]`;
}
