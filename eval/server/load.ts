import { setTimeout as sleep } from 'node:timers/promises';
import { type ApiSocket, routes } from '@trails/contracts';
import { Random } from '../random';
import { generateSet } from '../sets/generate-set';
import { addCase, addTeam, type Analyst, type CaseParams, toJsonLines } from './team';
import type { Topology } from './topology';

const FINISH_PATIENCE_MS = 600_000;

/** An analyst with a case open. */
export class Seat {
  private readonly finishedAtMs = new Map<string, number>();
  private readonly waiting = new Map<string, (atMs: number) => void>();
  readonly socket: ApiSocket;

  constructor(
    readonly analyst: Analyst,
    readonly params: CaseParams,
    private readonly questions: string[],
    private readonly random: Random,
  ) {
    this.socket = analyst.connect().on('case.event', ({ type, subjectId, actorId }) => {
      if (type !== 'run.finished' || actorId !== analyst.id || !subjectId) return;
      // The event may come before the reply that names the run.
      const resolve = this.waiting.get(subjectId) ?? ((atMs) => this.finishedAtMs.set(subjectId, atMs));
      resolve(performance.now());
    });
  }

  async join(): Promise<this> {
    await this.socket.emitWithAck('case.join', this.params);
    return this;
  }

  /** Starts a run with default settings, and gives the time until its end is heard on the socket. */
  async timeRun(cold = false): Promise<number> {
    const startedAtMs = performance.now();
    const body = { question: this.random.pick(this.questions), cold };
    const { id } = await this.analyst.api(routes.startRun, { params: this.params, body });
    const finishedAtMs = this.finishedAtMs.get(id) ?? (await this.finishOf(id));
    for (const record of [this.finishedAtMs, this.waiting]) record.delete(id);
    return finishedAtMs - startedAtMs;
  }

  private finishOf(runId: string): Promise<number> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Run ${runId} did not finish.`)), FINISH_PATIENCE_MS);
      this.waiting.set(runId, (atMs) => {
        clearTimeout(timer);
        resolve(atMs);
      });
    });
  }
}

export interface Office {
  workspaces: number;
  analystsEach: number;
  fragments: number;
}

/** Each workspace has one case, with a corpus of its own. */
export async function seatAnalysts(
  topology: Topology,
  { workspaces, analystsEach, fragments }: Office,
): Promise<Seat[]> {
  const seats: Seat[] = [];
  for (let index = 0; index < workspaces; index++) {
    const [{ records, questions }] = generateSet(`load/${index}`, fragments, 500).haystacks;
    const team = await addTeam(topology, analystsEach);
    const params = await addCase(team, [toJsonLines(records)]);
    const texts = questions.map(({ text }) => text);
    for (const analyst of team)
      seats.push(await new Seat(analyst, params, texts, new Random(`seat/${seats.length}`)).join());
  }
  return seats;
}

/** Runs start on schedule whether or not earlier ones have ended, so a slow server cannot thin its own load. */
export async function pacedLatenciesMs(
  seats: Seat[],
  intervalMs: number,
  seconds: number,
): Promise<number[]> {
  const startedAtMs = performance.now();
  const runs: Promise<number>[] = [];
  for (let turn = 0; (turn * intervalMs) / seats.length < seconds * 1000; turn++) {
    await sleep(startedAtMs + (turn * intervalMs) / seats.length - performance.now());
    const run = seats[(turn * 7) % seats.length].timeRun();
    run.catch(() => undefined);
    runs.push(run);
  }
  return Promise.all(runs);
}

/** How many times a second the work was done, with each lane starting again as soon as it ends. */
export async function flatOutPerSecond(lanes: (() => Promise<unknown>)[], seconds: number): Promise<number> {
  const startedAtMs = performance.now();
  let count = 0;
  await Promise.all(
    lanes.map(async (work) => {
      for (; performance.now() - startedAtMs < seconds * 1000; count++) await work();
    }),
  );
  return (count * 1000) / (performance.now() - startedAtMs);
}
