import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { encodeSegment } from '@trails/graph';
import type { Evidence } from '../evidence/evidence';
import type { Progress } from '../output/progress';
import { answerAhead, type Batch } from './batch';
import type { HelperAnswer, HelperJob } from './helper-thread';
import { hasPace, helpersWorthStarting } from './helpers-worth-starting';
import { Turns } from './turns';

/**
 * Threads that answer a batch of keyword questions ahead of their turn. A run is the same on any thread, so
 * the main one never waits: what a slow or failed helper has not handed in, it answers itself.
 */
export class Helpers {
  private readonly startedMs = performance.now();
  private readonly turns: Turns;
  private readonly ready = new Map<number, string | undefined>();
  private threads: { worker: Worker; port: MessagePort; hasHelped: boolean }[] | undefined;

  /** Without `count`, the pace of the first questions decides how many are started. */
  constructor(
    private readonly batch: Batch,
    private readonly evidence: Evidence,
    private readonly progress: Progress,
    count?: number,
  ) {
    this.turns = new Turns(batch.questions.length);
    if (count !== undefined) this.start(count);
  }

  get helpedCount(): number {
    return this.threads?.filter(({ hasHelped }) => hasHelped).length ?? 0;
  }

  /** What to print for this question, or undefined if the caller must answer it. Ask for each in turn. */
  take(index: number): string | undefined {
    this.turns.advanceTo(index);
    if (!this.threads) this.startIfWorthIt(index);
    for (this.collect(index); !this.ready.has(index); this.collect(index)) {
      const claimed = this.turns.claim();
      if (claimed === undefined || claimed === index) return undefined;
      this.ready.set(claimed, answerAhead(this.batch, claimed, this.evidence));
    }
    const printed = this.ready.get(index);
    this.ready.delete(index);
    return printed;
  }

  async close(): Promise<void> {
    await Promise.all((this.threads ?? []).map(({ worker }) => worker.terminate()));
  }

  private startIfWorthIt(doneCount: number): void {
    const elapsedMs = performance.now() - this.startedMs;
    if (!hasPace(elapsedMs, doneCount)) return;
    const leftCount = this.batch.questions.length - doneCount;
    const { tokenCount } = this.evidence.graph().corpus;
    const machine = { cores: availableParallelism(), freeBytes: process.availableMemory() };
    this.start(helpersWorthStarting({ elapsedMs, doneCount, leftCount, tokenCount, ...machine }));
  }

  private start(count: number): void {
    this.threads = [];
    if (count === 0) return;
    const { contents, catalog } = this.evidence;
    const job: Omit<HelperJob, 'port'> = {
      batch: this.batch,
      documents: contents.documents.map(({ segment, names }) => ({ bytes: encodeSegment(segment), names })),
      edits: contents.edits,
      checkpoint: Buffer.concat([...this.evidence.checkpoint()]),
      sharedKeys: catalog.sharedKeys,
      counters: this.turns.counters,
    };
    while (this.threads.length < count) {
      const { port1, port2 } = new MessageChannel();
      const options = { workerData: { ...job, port: port2 }, transferList: [port2] };
      const worker = new Worker(join(__dirname, 'helper-thread.js'), options);
      worker.on('error', ({ message }) =>
        this.progress.say(`warning: A thread stopped, and the others did its work: ${message}`),
      );
      this.threads.push({ worker, port: port1, hasHelped: false });
    }
  }

  private collect(fromIndex: number): void {
    for (const thread of this.threads ?? []) {
      for (let got = receiveMessageOnPort(thread.port); got; got = receiveMessageOnPort(thread.port)) {
        const [index, printed] = got.message as HelperAnswer;
        if (index < fromIndex) continue;
        this.ready.set(index, printed);
        thread.hasHelped ||= printed !== undefined;
      }
    }
  }
}
