import { Postings } from '../search/postings';
import { PostingsLog } from '../search/postings-log';
import { cellsOf, MAX_COLUMNS, transpose } from '../sparse-rows';
import type { Change } from './change';
import { RowStore } from './row-store';
import type { Transfer } from './transfer';

/** Takes postings from version to version. A small change is logged; after a large one they are sorted afresh. */
export class PostingsWriter {
  readonly rows = new RowStore();
  private log: PostingsLog | undefined;
  /** True while the log's sorted postings are the whole truth, in today's numbers. */
  private isSorted = true;
  private editions: Int32Array = new Int32Array(0);

  open(change: Change, cellCount: number): void {
    if (change.added.length + change.removed.length > 0) this.isSorted = false;
    if (!change.keepsAny) this.log = undefined;
    for (const fragment of change.removed) this.usableLog()?.remove(cellsOf(this.rows, fragment));
    this.rows.open(change, cellCount);
    this.editions = change.carry(this.editions);
  }

  /** Makes what was pushed to `rows` the fragment's row. */
  replace(fragment: number): void {
    const old = this.rows.replace(fragment);
    const log = this.usableLog();
    if (!old || !log) return;
    this.isSorted = false;
    log.remove(old);
    this.editions[fragment] = log.add(cellsOf(this.rows, fragment)) + 1;
  }

  close(keyCount: number): Postings {
    const { editions, log } = this;
    const rows = this.rows.snapshot();
    if (log) return new Postings(rows, keyCount, log, this.isSorted ? undefined : editions);
    for (let fragment = 0; fragment < editions.length; fragment++) editions[fragment] = fragment + 1;
    this.isSorted = true;
    this.log = new PostingsLog(transpose(rows, keyCount), editions.length);
    return new Postings(rows, keyCount, this.log);
  }

  transfer(state: Transfer): void {
    this.rows.transfer(state);
    this.editions = state.integers(this.editions);
    this.isSorted = state.json(this.isSorted);
    (this.log ??= new PostingsLog()).transfer(state);
  }

  private usableLog(): PostingsLog | undefined {
    if (this.log && (this.log.isLong || this.log.editionCount === MAX_COLUMNS)) this.log = undefined;
    return this.log;
  }
}
