import { fork, type ChildProcess } from 'node:child_process';
import { availableParallelism, constants, getPriority, setPriority, totalmem } from 'node:os';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { ModelError } from '../model-error';
import { MODELS, ROLE_OF_TASK } from './catalog';
import type { EncoderInput } from './encoder/encoder';
import type { InferenceReply, InferenceRequest, Outputs, Task } from './inference-process';

/** What runs the on-device models. */
export interface Inference {
  /** An output for each input, in order. */
  run<Name extends Task>(task: Name, inputs: EncoderInput[]): Promise<Outputs[Name][]>;
}

const MOST_PROCESSES = 4;
/** A process that has loaded every model takes about half of this, and the cases need the rest. */
const MEMORY_PER_PROCESS = 3.5 * 2 ** 30;
/** Small enough that the processes finish together. */
const INPUTS_PER_REQUEST = 2;
const IDLE_MS = 10 * 60_000;

export function processesFor(cores: number, memoryBytes: number): number {
  return Math.max(1, Math.min(MOST_PROCESSES, cores, Math.floor(memoryBytes / MEMORY_PER_PROCESS)));
}

/**
 * Runs the models in child processes of one thread each, off the caller's event loop. They start when
 * first needed and end when idle, which gives their memory back.
 */
export class InferencePool implements Inference {
  private readonly queue: PQueue;
  private readonly children = new Set<ChildProcess>();
  private idle: ChildProcess[] = [];
  private idleTimer?: NodeJS.Timeout;

  constructor(
    private readonly folder: string,
    processes = processesFor(
      availableParallelism(),
      Math.min(totalmem(), process.constrainedMemory() || Infinity),
    ),
  ) {
    this.queue = new PQueue({ concurrency: processes });
    this.queue.on('active', () => clearTimeout(this.idleTimer));
    this.queue.on('idle', () => (this.idleTimer = setTimeout(() => this.close(), IDLE_MS).unref()));
  }

  async run<Name extends Task>(task: Name, inputs: EncoderInput[]): Promise<Outputs[Name][]> {
    const folder = join(this.folder, MODELS[ROLE_OF_TASK[task]].name);
    const replies: Promise<Outputs[Task][]>[] = [];
    let failed = false;
    for (let start = 0; start < inputs.length; start += INPUTS_PER_REQUEST) {
      const request = { task, folder, inputs: inputs.slice(start, start + INPUTS_PER_REQUEST) };
      replies.push(this.queue.add(async () => (failed ? [] : this.ask(request))));
    }
    return (await Promise.all(replies).finally(() => (failed = true))).flat(1) as Outputs[Name][];
  }

  close(): void {
    for (const child of this.children) child.kill();
    this.idle = [];
  }

  private ask(request: InferenceRequest): Promise<Outputs[Task][]> {
    const child = this.idle.pop() ?? this.spawn();
    keepAlive(child, 'ref');
    return new Promise((resolve, reject) => {
      const fail = (cause: string): void => reject(new ModelError(`The on-device models failed: ${cause}`));
      const onExit = (): void => fail('their process ended. It may have run out of memory.');
      child.once('close', onExit).once('message', (reply: InferenceReply) => {
        keepAlive(child, 'unref');
        this.idle.push(child.off('close', onExit));
        if ('fault' in reply) fail(reply.fault);
        else resolve(reply.outputs);
      });
      // A send fails only when the child has gone, which is reported above.
      child.send(request, () => {});
    });
  }

  private spawn(): ChildProcess {
    const child = fork(require.resolve('./inference-process'), {
      serialization: 'advanced',
      execArgv: [],
      env: { SystemRoot: process.env.SystemRoot },
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.children.add(child);
    child.on('error', () => {});
    child.once('close', () => {
      this.children.delete(child);
      this.idle = this.idle.filter((other) => other !== child);
    });
    if (child.pid) yieldToOthers(child.pid);
    return child;
  }
}

/** An idle child must not keep a command from ending. */
function keepAlive(child: ChildProcess, method: 'ref' | 'unref'): void {
  child[method]();
  child.channel?.[method]();
}

/** Keyword runs and requests share these cores, and must not slow down while the models work. */
function yieldToOthers(pid: number): void {
  const { PRIORITY_BELOW_NORMAL } = constants.priority;
  if (getPriority() < PRIORITY_BELOW_NORMAL) setPriority(pid, PRIORITY_BELOW_NORMAL);
}
