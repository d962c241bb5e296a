import { Injectable } from '@nestjs/common';
import type {
  Page,
  PageQuery,
  Provenance,
  Research,
  ResearchConsent,
  ResearchRequest,
} from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { AuditLog } from '../audit';
import { type CaseScope, Config, found, Refusal, toPage, type WorkspaceScope } from '../core';
import { findDocuments } from '../documents';
import { Outbox } from '../jobs';
import { CaseFeed } from '../live';
import {
  countFetching,
  findConsent,
  findResearch,
  insertResearch,
  pageOfResearch,
  saveConsent,
  updateResearch,
} from './research.store';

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
  ) {}

  async readConsent({ workspaceId }: WorkspaceScope): Promise<ResearchConsent> {
    return this.database.inWorkspace(workspaceId, (tx) => this.consent(tx));
  }

  async setConsent({ workspaceId, userId }: WorkspaceScope, allowed: boolean): Promise<ResearchConsent> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const { serviceUrl } = await this.consent(tx);
      if (allowed && serviceUrl === null) throw new Refusal(409, NOT_SET_UP);
      await saveConsent(tx, allowed ? serviceUrl : null);
      this.audit.record(tx, {
        action: allowed ? 'research.allowed' : 'research.forbidden',
        actorId: userId,
      });
      return { serviceUrl, allowed };
    });
  }

  /** Throws unless the workspace may send to Firecrawl now. */
  async requireConsent(tx: Transaction): Promise<void> {
    const { serviceUrl, allowed } = await this.consent(tx);
    if (serviceUrl === null) throw new Refusal(409, NOT_SET_UP);
    if (!allowed) throw new Refusal(409, 'An admin of this workspace has to allow web research first.');
  }

  async start(scope: CaseScope, request: ResearchRequest): Promise<Research> {
    const { caseId } = scope;
    return this.database.inCase(scope, async (tx) => {
      await this.requireConsent(tx);

      if ((await countFetching(tx, caseId)) >= MOST_OPEN) {
        throw new Refusal(
          429,
          `${MOST_OPEN} searches are waiting in this case already. Let them finish first.`,
        );
      }
      const row = await insertResearch(tx, scope, request);
      await this.outbox.add(tx, 'research.advance', caseId, row.id);
      await this.feed.append(tx, scope, 'research.started', row.id);
      this.audit.recordAct(tx, scope, 'research.started', row.id);
      return toResearch(row, []);
    });
  }

  /** The worker sees it within a second, and hangs up. */
  async cancel(scope: CaseScope, id: string): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      await this.feed.append(tx, scope, 'research.cancelled', id);

      const { status } = found(await findResearch(tx, scope.caseId, id), 'research');
      if (status !== 'fetching') throw new Refusal(409, 'This research is no longer fetching pages.');
      await updateResearch(tx, id, { status: 'cancelled' });
    });
  }

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<Research>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfResearch(tx, caseId, query);
      const documents = await findDocuments(
        tx,
        caseId,
        rows.flatMap((row) => row.documentIds),
      );
      return toPage(
        rows,
        query,
        ({ id }) => id,
        (row) => toResearch(row, documents),
      );
    });
  }

  /** Consent is to one service. It lapses if the operator points the server at another. */
  private async consent(tx: Transaction): Promise<ResearchConsent> {
    const { FIRECRAWL_API_KEY, FIRECRAWL_BASE_URL } = this.config.settings;
    const serviceUrl = FIRECRAWL_API_KEY ? new URL(FIRECRAWL_BASE_URL).origin : null;
    return { serviceUrl, allowed: (await findConsent(tx)) === serviceUrl };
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
