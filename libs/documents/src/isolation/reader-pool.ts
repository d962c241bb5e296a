import { availableParallelism } from 'node:os';
import { MEGABYTE } from '../limits';
import type { Reading } from '../read-document';
import type { OnPage, ReadOptions, SourceFile } from '../types';
import { ReaderChild } from './reader-child';

const DEFAULTS = {
  processes: Math.max(2, Math.min(4, availableParallelism())),
  /** The caps grow with the file, so that a large honest one fits and a small hostile one is stopped early. */
  baseMemoryBytes: 1536 * MEGABYTE,
  memoryPerFileByte: 20,
  baseStallMs: 120_000,
  stallMsPerMegabyte: 3000,
  idleMs: 10_000,
};

export class ReadersStoppedError extends Error {}

/** Reads files in other processes, so that a reader which hangs, crashes or swells fails one file and no more. */
export class ReaderPool {
  private readonly options: typeof DEFAULTS;
  private readonly idle: ReaderChild[] = [];
  private readonly busy = new Set<ReaderChild>();
  private readonly waiting: { owner: string; start(): void }[] = [];
  /** The owner of each piece of work in hand. */
  private readonly running: string[] = [];
  private idleTimer?: NodeJS.Timeout;
  private isClosed = false;

  constructor(options: Partial<typeof DEFAULTS> = {}) {
    this.options = { ...DEFAULTS, ...options };
  }

  /** Throws `UnreadableError` for any fault of the file. Owners, such as workspaces, share the processes evenly. */
  async read(file: SourceFile, onPage?: OnPage, options?: ReadOptions, owner = ''): Promise<Reading> {
    return (await this.perform(owner, file, undefined, onPage, options)) as Reading;
  }

  async renderPage(file: SourceFile, page: number, owner = ''): Promise<Uint8Array | undefined> {
    return (await this.perform(owner, file, page)) as Uint8Array | undefined;
  }

  /** Work in hand fails with `ReadersStoppedError`, since its file is not at fault. */
  close(): void {
    this.isClosed = true;
    clearTimeout(this.idleTimer);
    for (const child of [...this.idle.splice(0), ...this.busy]) child.stop();
  }

  private async perform(
    owner: string,
    file: SourceFile,
    page?: number,
    onPage?: OnPage,
    options?: ReadOptions,
  ): Promise<unknown> {
    const turn = { owner, start: (): void => undefined };
    this.waiting.push(turn);
    this.admit();
    if (this.waiting.includes(turn)) await new Promise<void>((start) => (turn.start = start));
    let child: ReaderChild | undefined;
    try {
      const { baseMemoryBytes, memoryPerFileByte, baseStallMs, stallMsPerMegabyte } = this.options;
      const memoryBytes = baseMemoryBytes + memoryPerFileByte * file.bytes.length;
      const stallMs = baseStallMs + (stallMsPerMegabyte * file.bytes.length) / MEGABYTE;
      child = this.take();
      return await child.perform({ file, page, options, memoryBytes }, stallMs, onPage);
    } catch (error) {
      throw this.isClosed ? new ReadersStoppedError() : error;
    } finally {
      this.release(owner, child);
    }
  }

  private take(): ReaderChild {
    if (this.isClosed) throw new ReadersStoppedError();
    let child = this.idle.pop();
    while (child && !child.isUsable) child = this.idle.pop();
    child ??= new ReaderChild();
    this.busy.add(child);
    return child;
  }

  /** Starts the work of whoever has least in hand. One who has none gets a process beyond the usual number. */
  private admit(): void {
    const { processes } = this.options;
    const loadOf = ({ owner }: { owner: string }): number =>
      this.running.filter((each) => each === owner).length;
    while (this.waiting.length > 0) {
      const next = this.waiting.reduce((best, each) => (loadOf(each) < loadOf(best) ? each : best));
      if (this.running.length >= (loadOf(next) === 0 ? 2 * processes : processes)) return;
      this.waiting.splice(this.waiting.indexOf(next), 1);
      this.running.push(next.owner);
      next.start();
    }
  }

  private release(owner: string, child?: ReaderChild): void {
    if (child) this.busy.delete(child);
    if (child?.isUsable) this.idle.push(child);
    this.running.splice(this.running.indexOf(owner), 1);
    this.admit();
    clearTimeout(this.idleTimer);
    if (this.isClosed) return;
    this.idleTimer = setTimeout(
      () => this.idle.splice(0).forEach((idle) => idle.stop()),
      this.options.idleMs,
    );
  }
}
