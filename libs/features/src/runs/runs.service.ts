import { Injectable } from '@nestjs/common';
import type { Page, PageQuery, Playback, Run, RunDetail, RunResult } from '@trails/contracts';
import { Database } from '@trails/database';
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
    ...(result?.corridors.flatMap((corridor) => corridor.steps.map((step) => step.fragmentId)) ?? []),
    ...(result?.ranking.map((entry) => entry.fragmentId) ?? []),
    ...(result?.contrary.flatMap(({ fragmentId, against }) => [fragmentId, against ?? fragmentId]) ?? []),
    ...(result?.copies.flatMap(({ tellings }) => tellings) ?? []),
    ...(run.request.suppressed ?? []),
  ];
}

/** Reads stored runs. Nothing here needs the engine, so old runs outlive it. */
@Injectable()
export class RunsService {
  constructor(private readonly database: Database) {}

  async list(
    { workspaceId, caseId }: CaseScope,
    query: PageQuery & { archived: string },
  ): Promise<Page<Run>> {
    const rows = await this.database.inWorkspace(workspaceId, ({ db }) =>
      db.run.findMany({
        where: { caseId, archived: query.archived === 'true', id: { lt: uuidCursor(query) } },
        orderBy: { id: 'desc' },
        take: query.limit + 1,
        ...runSummary,
      }),
    );
    return toPage(rows, query, (row) => row.id, toRun);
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
