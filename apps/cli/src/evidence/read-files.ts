import { readFileSync, statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import {
  checkFileSize,
  formatOf,
  messageOf,
  namesToReadBy,
  readByNames,
  ReaderPool,
  readSegment,
  UnreadableError,
  type ReadOptions,
  type SourceFile,
} from '@trails/documents';
import { documentId, type Segment } from '@trails/graph';
import type { Progress } from '../output/progress';

/** How many files are held in memory while they wait for a reader. */
const FILES_IN_HAND = 64;
const BYTES_IN_HAND = 256 * 2 ** 20;

/** From this size even a simple file is worth another process, where other files can be read meanwhile. */
const LARGE_FILE_BYTES = 2 * 2 ** 20;

export interface FileOutcome {
  /** Every name that these bytes were found under, sorted. */
  names: string[];
  /** An archive has none, and neither has a file with a fault. */
  segment?: Segment;
  warnings: string[];
  fault?: { code: string; reason: string };
}

type Reading = Omit<FileOutcome, 'names'>;

/** Reads files and all that they hold. The outcomes are sorted by name, whichever finished first. */
export async function readFiles(
  paths: string[],
  progress: Progress,
  options?: ReadOptions,
): Promise<FileOutcome[]> {
  const batch = new Batch(paths, progress, options);
  return batch.readAll().finally(() => batch.pool.close());
}

class Batch {
  readonly pool = new ReaderPool();
  private readonly names = new Map<string, string[]>();
  private readonly readings = new Map<string, Promise<Reading>>();
  private readonly inHand = new Map<Promise<unknown>, number>();
  private readonly queue: (string | SourceFile)[];
  private taken = 0;

  constructor(
    paths: string[],
    private readonly progress: Progress,
    private readonly options?: ReadOptions,
  ) {
    this.queue = paths.toReversed();
  }

  async readAll(): Promise<FileOutcome[]> {
    while (this.queue.length + this.inHand.size > 0) {
      const next = this.hasRoom() ? this.queue.pop() : undefined;
      if (next === undefined) await Promise.race(this.inHand.keys());
      else await this.take(next);
      this.progress.update('Reading files', this.taken - this.inHand.size, this.taken + this.queue.length);
    }
    const outcomes: FileOutcome[] = [];
    for (const [id, reading] of this.readings)
      outcomes.push({ names: (this.names.get(id) ?? []).sort(), ...(await reading) });
    return outcomes.sort((a, b) => (a.names[0] < b.names[0] ? -1 : 1));
  }

  private hasRoom(): boolean {
    return (
      this.inHand.size < FILES_IN_HAND &&
      [...this.inHand.values()].reduce((sum, size) => sum + size, 0) < BYTES_IN_HAND
    );
  }

  private async take(entry: string | SourceFile): Promise<void> {
    this.taken++;
    const name = typeof entry === 'string' ? entry : entry.name;
    const file = typeof entry === 'string' ? open(entry) : entry;
    const id = file instanceof UnreadableError ? name : documentId(file.bytes);
    const names = this.names.get(id) ?? [];
    this.names.set(id, names);
    names.push(name);
    if (file instanceof UnreadableError) return void this.readings.set(id, Promise.resolve(failed(file)));
    const telling = namesToReadBy(file.bytes, names);
    if (telling.length === namesToReadBy(file.bytes, names.slice(0, -1)).length) return;

    const isShared = file.bytes.length >= LARGE_FILE_BYTES && this.queue.length + this.inHand.size > 0;
    const isReadHere = !isShared && telling.every((each) => formatOf({ ...file, name: each })?.simple);
    const reading = this.read(file, telling, isReadHere);
    this.readings.set(id, reading);
    if (isReadHere) await reading;
    else this.inHand.set(reading, file.bytes.length);
    // Lets the other processes hand in their work and take more.
    if (this.inHand.size > 0) await setImmediate();
    reading.then(
      () => this.inHand.delete(reading),
      () => undefined,
    );
  }

  private async read(file: SourceFile, names: string[], isReadHere: boolean): Promise<Reading> {
    const onPage = (done: number, total: number): void =>
      this.progress.update(`Reading pages of ${file.name}`, done, total);
    try {
      const { children, segment, warnings } = await readByNames(file, names, (named) =>
        isReadHere ? readSegment(named) : this.pool.read(named, onPage, this.options),
      );
      for (const child of children.toReversed()) this.queue.push(child);
      return { segment, warnings };
    } catch (error) {
      if (error instanceof UnreadableError) return failed(error);
      throw error;
    }
  }
}

function failed({ code, message }: UnreadableError): Reading {
  return { warnings: [], fault: { code, reason: message } };
}

function open(path: string): SourceFile | UnreadableError {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not an ordinary file');
    checkFileSize(stats.size);
    return { name: path, bytes: readFileSync(path) };
  } catch (error) {
    if (error instanceof UnreadableError) return error;
    return new UnreadableError('malformed', `The file could not be opened: ${messageOf(error)}`);
  }
}
