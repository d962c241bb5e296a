import { printable } from './text';

const REDRAW_MS = 100;
/** In a log, a line now and then shows that a long job is alive. */
const LOG_MS = 5000;

/** Progress and warnings. They go to standard error, so that results can be piped. */
export class Progress {
  private shownAt = performance.now();
  private drawn = false;

  update(activity: string, done: number, total: number): void {
    const { isTTY } = process.stderr;
    if (performance.now() - this.shownAt < (isTTY ? REDRAW_MS : LOG_MS)) return;
    this.shownAt = performance.now();
    const line = `${printable(activity)}: ${done} of ${total}`;
    process.stderr.write(isTTY ? `\r${line}\x1b[K` : `${line}\n`);
    this.drawn = isTTY;
  }

  say(message: string): void {
    process.stderr.write(`${this.drawn ? '\r\x1b[K' : ''}${printable(message)}\n`);
    this.drawn = false;
  }

  /** Takes the progress line away, before a result is printed where it stands. */
  clear(): void {
    if (this.drawn) process.stderr.write('\r\x1b[K');
    this.drawn = false;
  }
}
