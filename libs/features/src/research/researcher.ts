import { isDeepStrictEqual } from 'node:util';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type ResearchAnalysis, type ResearchRequest, startRunSchema } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { singleLine } from '@trails/documents';
import { Firecrawl, FirecrawlError, type SkippedPage, type WebPage } from '@trails/models';
import { checkAccess } from '../access';
import { type CaseScope, Config, Refusal, repeat } from '../core';
import { absentDocuments } from '../documents';
import { BlobStore } from '../files';
import { UploadsService } from '../intake';
import type { CaseJob, JobHandler } from '../jobs';
import { CaseFeed } from '../live';
import { ResearchAnalyst } from '../models';
import { RunControlService } from '../runs';
import { pageFile, pageText } from './page-files';
import { ResearchService } from './research.service';
import { findResearch, type ResearchChange, updateResearch } from './research.store';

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
    private readonly uploads: UploadsService,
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
    await this.database.inCase(job, async (tx) => {
      await this.feed.append(tx, { caseId }, 'research.failed', id);
      await updateResearch(tx, id, { status: 'failed', failure }, OPEN);
    });
  }

  /** Leave may have been taken back since the research was asked for, so it is checked before anything is sent. */
  private async load({ workspaceId, caseId, subjectId: id }: CaseJob): Promise<Rows.Research | null> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const row = await findResearch(tx, caseId, id);
      if (!row || !OPEN.includes(row.status)) return null;
      if (row.status === 'fetching') await this.research.requireConsent(tx);
      await requireAuthor(tx, row);
      return row;
    });
  }

  private async fetchPages(row: Rows.Research): Promise<void> {
    const request = row.request as ResearchRequest;
    const results = await this.askFirecrawl(row, request);
    if (!results) return;
    const files = results.filter((page) => 'markdown' in page).map(pageFile);
    const skipped = results.filter((page) => 'reason' in page).map(({ url, reason }) => ({ url, reason }));

    await this.commit(row, async (tx) => {
      if (files.length === 0) return { status: 'failed', skipped, failure: 'No page with text was found.' };
      const documentIds = (await this.uploads.add(tx, scopeOf(row), files)).map(({ id }) => id);
      if (request.kind === 'page') return { status: 'finished', documentIds };
      const run = await this.runs.startIn(
        tx,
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
      await this.database.inCase(row, async (tx) => {
        await this.feed.append(tx, scopeOf(row), 'research.advanced', row.id);
        await updateResearch(tx, row.id, data);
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

    await this.commit(row, async (tx) => {
      const absent = await absentDocuments(tx, caseId);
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
    stage: (tx: Transaction) => Promise<ResearchChange>,
  ): Promise<void> {
    await this.database.inCase(row, async (tx) => {
      if ((await findResearch(tx, row.caseId, row.id))?.status !== row.status) return;
      await requireAuthor(tx, row);
      await updateResearch(tx, row.id, await stage(tx));
      await this.feed.append(tx, scopeOf(row), 'research.advanced', row.id);
    });
  }
}

async function requireAuthor(tx: Transaction, row: Rows.Research): Promise<void> {
  if (await checkAccess(tx, 'case:write', scopeOf(row))) {
    throw new Refusal(403, 'Its author lost write access before it finished.');
  }
}
