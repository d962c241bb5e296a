import type { ListedRun, PageQuery, Playback, RunRequest, RunResult, RunScoring } from '@trails/contracts';
import { column, Prisma, type Rows, type Transaction } from '@trails/database';
import { ENGINE_VERSION, type Manifest } from '@trails/swarm';
import { v7 as timeOrderedId } from 'uuid';
import { type CaseScope, found, uuidCursor } from '../core';

export const OPEN_STATUSES = ['queued', 'paused'];

export interface RunKey {
  caseId: string;
  runId: string;
}

/** A run's large columns. The manifest is null once its question is erased, and all are until it has walked. */
interface RunParts {
  manifest: Manifest | null;
  receipts: Uint8Array | null;
  playback: Playback | null;
  result: RunResult | null;
}

type Part = keyof RunParts;

export type RunRow<Wanted extends Part = never> = Omit<Rows.Run, Part | 'request' | 'scoring'> & {
  request: RunRequest;
  scoring: RunScoring | null;
} & Pick<RunParts, Wanted>;

export type RunChange = Partial<
  Pick<
    RunRow<Part>,
    Part | 'status' | 'targetTick' | 'graphVersion' | 'tick' | 'hash' | 'failure' | 'request' | 'scoring'
  >
>;

const PARTS: Part[] = ['manifest', 'receipts', 'playback', 'result'];
const RUNS_PER_PAGE = 20;

async function listRows<Wanted extends Part>(
  { db }: Transaction,
  query: Prisma.RunFindManyArgs,
  parts: Wanted[],
): Promise<RunRow<Wanted>[]> {
  const omit = Object.fromEntries(PARTS.map((part) => [part, !parts.includes(part as Wanted)]));
  return (await db.run.findMany({ orderBy: { id: 'asc' }, ...query, omit })) as unknown as RunRow<Wanted>[];
}

export async function findRuns<Wanted extends Part = never>(
  tx: Transaction,
  caseId: string,
  ids: string[],
  ...parts: Wanted[]
): Promise<RunRow<Wanted>[]> {
  return listRows(tx, { where: { caseId, id: { in: ids } } }, parts);
}

/** With only those of its large columns that are named. */
export async function getRun<Wanted extends Part = never>(
  tx: Transaction,
  { caseId, runId }: RunKey,
  ...parts: Wanted[]
): Promise<RunRow<Wanted>> {
  return found((await findRuns(tx, caseId, [runId], ...parts)).at(0), 'run');
}

export function pageOfRuns(
  tx: Transaction,
  caseId: string,
  query: PageQuery & { archived: string },
): Promise<RunRow[]> {
  const where = { caseId, archived: query.archived === 'true', id: { lt: uuidCursor(query) } };
  return listRows<never>(tx, { where, orderBy: { id: 'desc' }, take: query.limit + 1 }, []);
}

/** Every run of a case, oldest first, fetched a few at a time. */
export async function* eachRun<Wanted extends Part = never>(
  tx: Transaction,
  caseId: string,
  ...parts: Wanted[]
): AsyncGenerator<RunRow<Wanted>> {
  const page = (afterId?: string): Promise<RunRow<Wanted>[]> =>
    listRows(tx, { where: { caseId, id: { gt: afterId } }, take: RUNS_PER_PAGE }, parts);
  for (let rows = await page(); rows.length > 0; rows = await page(rows.at(-1)?.id)) yield* rows;
}

/** The hypothesis's finished runs that are neither archived nor what-ifs, newest first. */
export function listFinishedRuns(tx: Transaction, caseId: string, hypothesisId: string): Promise<RunRow[]> {
  const where = { caseId, hypothesisId, status: 'finished', archived: false, parentRunId: null };
  return listRows<never>(tx, { where, orderBy: { id: 'desc' } }, []);
}

/** One field of each result, which Prisma could only fetch whole. */
export async function readAnswers(
  tx: Transaction,
  runIds: string[],
): Promise<Map<string, ListedRun['answer']>> {
  const rows = await tx.rows({ id: column.text, answer: column.json<ListedRun['answer']>() })`
    SELECT id, result->'answer' AS answer FROM runs WHERE id = ANY(${runIds}::uuid[]) AND status = 'finished'`;
  return new Map(
    rows.map(({ id, answer }) => [id, answer && { status: answer.status, verdict: answer.verdict }]),
  );
}

export function countQueuedRuns({ db }: Transaction, authorId: string): Promise<number> {
  return db.run.count({ where: { authorId, status: 'queued', engineVersion: ENGINE_VERSION } });
}

export interface NewRun {
  hypothesisId: string;
  request: RunRequest;
  graphVersion: number | null;
  targetTick?: number;
  cold?: boolean;
  parentRunId?: string;
  scoring?: RunScoring;
}

/** Postgres stamps it, as it does documents, so it waits for those added before it or in this transaction. */
export async function insertRun(
  { db }: Transaction,
  { caseId, userId }: CaseScope,
  run: NewRun,
): Promise<string> {
  const {
    hypothesisId,
    request,
    graphVersion,
    targetTick = null,
    cold = false,
    parentRunId = null,
    scoring,
  } = run;
  const id = timeOrderedId();
  await db.$executeRaw`
    INSERT INTO runs (id, case_id, author_id, hypothesis_id, parent_run_id, request, scoring, graph_version,
      target_tick, cold, engine_version)
    VALUES (${id}::uuid, ${caseId}::uuid, ${userId}::uuid, ${hypothesisId}::uuid, ${parentRunId}::uuid,
      ${JSON.stringify(request)}::json, ${scoring ? JSON.stringify(scoring) : null}::json,
      ${graphVersion}::integer, ${targetTick}::integer, ${cold}, ${ENGINE_VERSION}::integer)`;
  return id;
}

export async function updateRun(
  tx: Transaction,
  { caseId, runId }: RunKey,
  change: RunChange,
): Promise<void> {
  tx.requireLock(caseId);
  const data = { ...change, ...(change.manifest === null && { manifest: Prisma.DbNull }) };
  await tx.db.run.updateMany({
    where: { caseId, id: runId },
    data: data as Prisma.RunUpdateManyMutationInput,
  });
}

/** Prisma would walk every value of these documents twice, which takes as long as the run did. */
export async function storeWalk(
  tx: Transaction,
  { caseId, runId }: RunKey,
  {
    status,
    graphVersion,
    tick,
    hash,
    receipts,
    manifest,
    playback,
    result,
  }: Required<Omit<RunChange, 'targetTick' | 'failure' | 'request' | 'scoring'>>,
): Promise<void> {
  tx.requireLock(caseId);
  await tx.db.$executeRaw`
    UPDATE runs SET status = ${status}, graph_version = ${graphVersion}::integer, tick = ${tick}::integer,
      hash = ${hash}, receipts = ${receipts}, manifest = ${JSON.stringify(manifest)}::json,
      playback = ${JSON.stringify(playback)}::json, result = ${JSON.stringify(result)}::json
    WHERE id = ${runId}::uuid`;
}

/** Cancels what is open, and returns how many runs were archived. */
export async function archiveRuns({ db }: Transaction, caseId: string): Promise<number> {
  await db.run.updateMany({
    where: { caseId, status: { in: OPEN_STATUSES } },
    data: { status: 'cancelled' },
  });
  return (await db.run.updateMany({ where: { caseId, archived: false }, data: { archived: true } })).count;
}
