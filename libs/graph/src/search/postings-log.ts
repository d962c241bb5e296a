import type { Transfer } from '../building/transfer';
import { IntList } from '../int-list';
import { cellsOf, MAX_WEIGHT, rowLength, WEIGHT_BITS, withBounds } from '../sparse-rows';

/** An entry is three integers: the key's entry before it, the posting added, and the key's frequency since. */
const [EARLIER, POSTING, FREQUENCY, ENTRY_LENGTH] = [0, 1, 2, 3];
const NO_ENTRY = 0;
const NO_POSTING = -1;
const NO_CELLS = new Int32Array(0);
/** Reading a key's entries costs several times what reading its sorted postings does. */
const MAX_ENTRIES_PER_POSTING = 1 / 8;
const ENTRIES_ALWAYS_ALLOWED = 10_000;

/**
 * Postings by key: those that were sorted at one version, then each later addition and removal. It only grows,
 * so a version is a length of it. A posting names an edition, which is one state of one fragment's row.
 */
export class PostingsLog {
  private readonly entries = new IntList();
  private readonly latestEntries = new IntList();

  constructor(
    public sorted = withBounds(new Int32Array(2), NO_CELLS),
    public editionCount = 0,
  ) {
    this.entries.padTo(ENTRY_LENGTH);
  }

  get length(): number {
    return this.entries.length;
  }

  get isLong(): boolean {
    const allowed = ENTRIES_ALWAYS_ALLOWED + this.sorted.cells.length * MAX_ENTRIES_PER_POSTING;
    return this.length > allowed * ENTRY_LENGTH;
  }

  /** Returns the row's edition. */
  add(row: Int32Array): number {
    const edition = this.editionCount++;
    for (const cell of row)
      this.append(cell >> WEIGHT_BITS, (edition << WEIGHT_BITS) | (cell & MAX_WEIGHT), 1);
    return edition;
  }

  /** Only the frequencies change. The postings stay, and a version passes over editions that it lacks. */
  remove(row: Int32Array): void {
    for (const cell of row) this.append(cell >> WEIGHT_BITS, NO_POSTING, -1);
  }

  frequency(key: number, length: number): number {
    const entry = this.latestEntry(key, length);
    if (entry !== NO_ENTRY) return this.entries.items[entry + FREQUENCY];
    return key < this.sorted.ends.length ? rowLength(this.sorted, key) : 0;
  }

  sortedPostings(key: number): Int32Array {
    return key < this.sorted.ends.length ? cellsOf(this.sorted, key) : NO_CELLS;
  }

  addedPostings(key: number, length: number): number[] {
    const { items } = this.entries;
    const postings: number[] = [];
    for (let entry = this.latestEntry(key, length); entry !== NO_ENTRY; entry = items[entry + EARLIER]) {
      if (items[entry + POSTING] !== NO_POSTING) postings.push(items[entry + POSTING]);
    }
    return postings;
  }

  transfer(state: Transfer): void {
    this.sorted = withBounds(state.integers(this.sorted.starts), state.integers(this.sorted.cells));
    this.editionCount = state.json(this.editionCount);
    state.list(this.entries);
    state.list(this.latestEntries);
  }

  private latestEntry(key: number, length: number): number {
    let entry = key < this.latestEntries.length ? this.latestEntries.items[key] : NO_ENTRY;
    while (entry >= length) entry = this.entries.items[entry + EARLIER];
    return entry;
  }

  private append(key: number, posting: number, gain: number): void {
    const { entries, latestEntries } = this;
    const [entry, frequency] = [entries.length, this.frequency(key, entries.length) + gain];
    latestEntries.padTo(key + 1);
    entries.push(latestEntries.items[key]);
    entries.push(posting);
    entries.push(frequency);
    latestEntries.items[key] = entry;
  }
}
