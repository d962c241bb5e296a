import { Injectable } from '@nestjs/common';
import {
  citedByAnswer,
  LEFT_OUT_LISTED,
  type ListedRun,
  type Page,
  type PageQuery,
  type Playback,
  type Run,
  type RunDetail,
  type RunResult,
} from '@trails/contracts';
import { Database } from '@trails/database';
import { judgedIds } from '@trails/models';
import { type CaseScope, Refusal, toPage } from '../core';
import { readPeople } from '../directory';
import { citeFragments } from '../documents';
import { describeRun, type RunScope, toRun } from './describe-runs';
import { getRun, pageOfRuns, readAnswers, type RunRow } from './run.store';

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

/** Reads stored runs. Nothing here needs the engine, so old runs outlive it. */
@Injectable()
export class RunsService {
  constructor(private readonly database: Database) {}

  async list(
    { workspaceId, caseId }: CaseScope,
    query: PageQuery & { archived: string },
  ): Promise<Page<ListedRun>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfRuns(tx, caseId, query);
      const personOf = await readPeople(
        tx,
        rows.map(({ authorId }) => authorId),
      );
      const answers = await readAnswers(
        tx,
        rows.map(({ id }) => id),
      );
      const leftOutOf = ({ request }: RunRow): string[] =>
        request.suppressed?.slice(0, LEFT_OUT_LISTED) ?? [];
      const leftOut = await citeFragments(tx, caseId, rows.flatMap(leftOutOf));
      return toPage(
        rows,
        query,
        (row) => row.id,
        (row) => ({
          ...toRun(row, personOf),
          answer: answers.get(row.id) ?? null,
          leftOut: leftOut.filter(({ id }) => leftOutOf(row).includes(id)),
        }),
      );
    });
  }

  async read({ workspaceId, caseId, runId }: RunScope): Promise<RunDetail> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const row = await getRun(tx, { caseId, runId }, 'manifest', 'playback', 'result');
      const run = await describeRun(tx, row);
      const { manifest, playback, result } = row;
      const judged = judgedIds(manifest?.judgements);
      const fragments = await citeFragments(
        tx,
        caseId,
        [...fragmentsNamed(run, playback, result), ...judged],
        row.graphVersion,
      );
      return { ...run, manifest: manifest as RunDetail['manifest'], playback, result, fragments };
    });
  }

  async replay({ workspaceId, caseId, runId }: RunScope, tick: number): Promise<Playback> {
    const row = await this.database.inWorkspace(workspaceId, (tx) =>
      getRun(tx, { caseId, runId }, 'playback'),
    );
    const playback = row.playback ?? {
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
