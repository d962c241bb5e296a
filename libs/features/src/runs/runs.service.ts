import { Injectable } from '@nestjs/common';
import {
  citedByAnswer,
  type ListedRun,
  type Page,
  type PageQuery,
  type Playback,
  type Run,
  type RunDetail,
  type RunResult,
} from '@trails/contracts';
import { Database, type SqlTenant } from '@trails/database';
import { judgedIds } from '@trails/models';
import type { Manifest } from '@trails/swarm';
import { citeFragments } from '../evidence/fragment-rows';
import { toPage, uuidCursor } from '../platform/paging';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { type RunScope, runSummary, toRun } from './run-rows';

function fragmentsNamed(run: Run, playback: Playback | null, result: RunResult | null): string[] {
  return [
    ...(playback?.fragmentIds ?? []),
    ...citedByAnswer(result?.answer),
    ...(result?.corridors.flatMap((corridor) => corridor.steps.map((step) => step.fragmentId)) ?? []),
    ...(result?.ranking.map((entry) => entry.fragmentId) ?? []),
    ...(result?.contrary.flatMap(({ fragmentId, against }) => [fragmentId, against ?? fragmentId]) ?? []),
    ...(result?.copies.flatMap(({ tellings }) => tellings) ?? []),
    ...(run.request.suppressed ?? []),
    ...(run.request.start ? [run.request.start] : []),
  ];
}

async function readAnswers({ sql }: SqlTenant, runIds: string[]): Promise<Map<string, ListedRun['answer']>> {
  const rows = await sql<{ id: string; answer: ListedRun['answer'] }>`
    SELECT id, result->'answer' AS answer FROM runs WHERE id = ANY(${runIds}::uuid[]) AND status = 'finished'`;
  return new Map(
    rows.map(({ id, answer }) => [id, answer && { status: answer.status, verdict: answer.verdict }]),
  );
}

/** Reads stored runs. Nothing here needs the engine, so old runs outlive it. */
@Injectable()
export class RunsService {
  constructor(private readonly database: Database) {}

  async list(
    { workspaceId, caseId }: CaseScope,
    query: PageQuery & { archived: string },
  ): Promise<Page<ListedRun>> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const rows = await tenant.db.run.findMany({
        where: { caseId, archived: query.archived === 'true', id: { lt: uuidCursor(query) } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
        ...runSummary,
      });
      const answers = await readAnswers(
        tenant,
        rows.map(({ id }) => id),
      );
      return toPage(
        rows,
        query,
        (row) => row.id,
        (row) => ({ ...toRun(row), answer: answers.get(row.id) ?? null }),
      );
    });
  }

  async read({ workspaceId, caseId, runId }: RunScope): Promise<RunDetail> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const query = {
        where: { caseId, id: runId },
        omit: { receipts: true },
        include: runSummary.include,
      } as const;
      const row = found(await tenant.db.run.findFirst(query), 'run');
      const run = toRun(row);
      const playback = row.playback as Playback | null;
      const result = row.result as RunResult | null;
      const judged = judgedIds((row.manifest as Manifest | null)?.judgements);
      const fragments = await citeFragments(
        tenant,
        caseId,
        [...fragmentsNamed(run, playback, result), ...judged],
        row.graphVersion,
      );
      return { ...run, manifest: row.manifest as RunDetail['manifest'], playback, result, fragments };
    });
  }

  async replay({ workspaceId, caseId, runId }: RunScope, tick: number): Promise<Playback> {
    const row = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.run.findFirst({ where: { caseId, id: runId }, select: { playback: true } }),
    );
    const playback = (found(row, 'run').playback as Playback | null) ?? {
      fragmentIds: [],
      links: [],
      ticks: [],
    };
    if (tick > playback.ticks.length) {
      throw new Refusal(404, `This run has receipts up to tick ${playback.ticks.length}, not ${tick}.`);
    }
    return { ...playback, ticks: playback.ticks.slice(0, tick) };
  }
}
