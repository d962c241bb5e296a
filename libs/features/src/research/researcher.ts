import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type ResearchAnalysis, type ResearchRequest, startRunSchema } from '@trails/contracts';
import { Database, type Prisma, type Rows, type Tenant } from '@trails/database';
import { singleLine } from '@trails/documents';
import { Firecrawl, FirecrawlError, type SkippedPage, type WebPage } from '@trails/models';
import { checkAccess } from '../access/standing';
import { BlobStore } from '../evidence/blob-store';
import { DocumentsService } from '../evidence/documents.service';
import { absentDocuments } from '../evidence/graph-versions';
import { ResearchAnalyst } from '../models/research-analyst';
import { CaseFeed, lockCase } from '../platform/case-feed';
import { Config } from '../platform/config';
import type { CaseJob, JobHandler } from '../platform/job-handler';
import { Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { RunControlService } from '../runs/run-control.service';
import { repeat } from '../warden/repeat';
import { pageFile, pageText } from './page-files';
import { ResearchService } from './research.service';

const OPEN = ['fetching', 'analysing'];
const REPORT_INTERVAL_MS = 500;

function scopeOf({ workspaceId, caseId, authorId }: Rows.Research): CaseScope {
  return { workspaceId, caseId, userId: authorId };
}

/** Fetches a research's pages, then has a model read them. Each stage commits, so a retry pays for neither twice. */
@Injectable()
export class Researcher implements JobHandler, OnModuleDestroy {
  private readonly stopping = new AbortController();

  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly research: ResearchService,
    private readonly documents: DocumentsService,
    private readonly blobs: BlobStore,
    private readonly runs: RunControlService,
    private readonly analyst: ResearchAnalyst,
    private readonly feed: CaseFeed,
  ) {}

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  async handle(job: CaseJob): Promise<'later' | void> {
    try {
      for (let row = await this.load(job); row; row = await this.load(job)) {
        await (row.status === 'fetching' ? this.fetchPages(row) : this.analyse(row));
      }
    } catch (error) {
      if (this.stopping.signal.aborted) return 'later';
      if (!(error instanceof FirecrawlError || error instanceof Refusal)) throw error;
      await this.giveUp(job, singleLine(error.message));
    }
  }

  async giveUp(
    job: CaseJob,
    failure = 'The worker failed repeatedly on this research. Start it again.',
  ): Promise<void> {
    const { caseId, subjectId: id } = job;
    await this.database.inWorkspace(job.workspaceId, async (tenant) => {
      await this.feed.append(tenant, { caseId }, 'research.failed', id);
      await tenant.db.research.updateMany({
        where: { caseId, id, status: { in: OPEN } },
        data: { status: 'failed', failure },
      });
    });
  }

  /** Leave may have been taken back since the research was asked for, so it is checked before anything is sent. */
  private async load({ workspaceId, caseId, subjectId: id }: CaseJob): Promise<Rows.Research | null> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const row = await tenant.db.research.findFirst({ where: { caseId, id, status: { in: OPEN } } });
      if (row?.status === 'fetching') await this.research.requireConsent(tenant);
      if (row) await requireAuthor(tenant, row);
      return row;
    });
  }

  private async fetchPages(row: Rows.Research): Promise<void> {
    const request = row.request as ResearchRequest;
    const results = await this.askFirecrawl(row, request);
    if (!results) return;
    const files = results.filter((page) => 'markdown' in page).map(pageFile);
    const skipped = results.filter((page) => 'reason' in page).map(({ url, reason }) => ({ url, reason }));

    await this.commit(row, async (tenant) => {
      if (files.length === 0) return { status: 'failed', skipped, failure: 'No page with text was found.' };
      const documentIds = (await this.documents.add(tenant, scopeOf(row), files)).map(({ id }) => id);
      if (request.kind === 'page') return { status: 'finished', documentIds };
      const run = await this.runs.startIn(
        tenant,
        scopeOf(row),
        startRunSchema.parse({ question: request.question }),
      );
      return { status: 'analysing', documentIds, skipped, runId: run.id };
    });
  }

  /** Undefined where the research was cancelled or deleted meanwhile. */
  private async askFirecrawl(
    row: Rows.Research,
    request: ResearchRequest,
  ): Promise<(WebPage | SkippedPage)[] | undefined> {
    const { FIRECRAWL_BASE_URL: baseUrl, FIRECRAWL_API_KEY: apiKey = '' } = this.config.settings;
    const unwanted = new AbortController();
    const firecrawl = new Firecrawl({
      baseUrl,
      apiKey,
      signal: AbortSignal.any([this.stopping.signal, unwanted.signal]),
    });
    const report = this.reporter(row, firecrawl);
    const follow = async (): Promise<void> => {
      await report();
      if (!(await this.load({ ...scopeOf(row), subjectId: row.id }))) unwanted.abort();
    };
    // A report that fails is made up for by the next. A refusal ends the research, and is met again at `load`.
    const stopFollowing = repeat(
      REPORT_INTERVAL_MS,
      follow,
      (error) => error instanceof Refusal && unwanted.abort(),
    );
    try {
      return request.kind === 'page'
        ? [await firecrawl.scrape(request.url)]
        : await firecrawl.search(request.question, request.pages);
    } catch (error) {
      if (!unwanted.signal.aborted) throw error;
    } finally {
      await stopFollowing();
      await report();
    }
  }

  /** Tells the case of what has changed since the last call. The credits of an interrupted try still count. */
  private reporter(row: Rows.Research, firecrawl: Firecrawl): () => Promise<void> {
    let reported: object = { progress: { pages: null, waitingOn: null }, credits: row.credits };
    return async () => {
      const { pages, waitingOn, credits } = firecrawl;
      const progress = { pages: pages && { ...pages }, waitingOn: waitingOn && singleLine(waitingOn) };
      const data = { progress, credits: row.credits + credits };
      if (isDeepStrictEqual(data, reported)) return;
      await this.database.inWorkspace(row.workspaceId, async (tenant) => {
        await this.feed.append(tenant, scopeOf(row), 'research.advanced', row.id);
        await tenant.db.research.updateMany({ where: { id: row.id }, data });
      });
      reported = data;
    };
  }

  private async analyse(row: Rows.Research): Promise<void> {
    const { id, caseId, documentIds } = row;
    const originals = await this.blobs.originals(row, documentIds);
    const pages = Array.from(originals, ([documentId, bytes]) => ({ documentId, text: pageText(bytes) }));
    const { question } = row.request as { question: string };
    const found = await this.analyst.analyse(scopeOf(row), { id, question, pages });

    await this.commit(row, async (tenant) => {
      const absent = await absentDocuments(tenant, caseId);
      if (!found || pages.some(({ documentId }) => absent.get(documentId) === 'erased'))
        return { status: 'finished' };
      const { model, droppedClaims, notes, costUsd } = found;
      const claims = found.claims.map(({ documentId, claim, excerpt, reliability }) => ({
        documentId,
        claim,
        excerpt,
        reliability,
      }));
      const hypotheses = found.hypotheses.map(({ text, framings }) => ({ text, framings }));
      return {
        status: 'finished',
        analysis: { model, claims, droppedClaims, hypotheses, notes, costUsd } satisfies ResearchAnalysis,
      };
    });
  }

  /** Ends a stage, unless another delivery of the job already has. */
  private async commit(
    row: Rows.Research,
    stage: (tenant: Tenant) => Promise<Prisma.ResearchUpdateManyMutationInput>,
  ): Promise<void> {
    const where = { id: row.id, status: row.status };
    await this.database.inWorkspace(row.workspaceId, async (tenant) => {
      await lockCase(tenant, row.caseId);
      if ((await tenant.db.research.count({ where })) === 0) return;
      await requireAuthor(tenant, row);
      await tenant.db.research.updateMany({ where, data: await stage(tenant) });
      await this.feed.append(tenant, scopeOf(row), 'research.advanced', row.id);
    });
  }
}

async function requireAuthor(tenant: Tenant, row: Rows.Research): Promise<void> {
  if (await checkAccess(tenant, 'case:write', scopeOf(row))) {
    throw new Refusal(403, 'Its author lost write access before it finished.');
  }
}
