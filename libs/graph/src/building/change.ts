import type { FragmentTable } from '../fragment-table';
import { IntList } from '../int-list';

/** Fragments that are in both versions and stay next to each other. */
interface Stretch {
  from: number;
  to: number;
  length: number;
}

export const GONE = -1;

/** How the fragments of one version become those of another. Those in both keep their order. */
export class Change {
  /** In the numbers of the version before. */
  readonly removed: Int32Array;
  /** In the numbers of the version after. */
  readonly added: Int32Array;
  readonly keepsAny: boolean;
  private readonly stretches: Stretch[] = [];
  /** By segment of the version before: the number that its first fragment has after, or `GONE`. */
  private readonly firstsAfter: Int32Array;

  constructor(
    readonly before: FragmentTable,
    readonly after: FragmentTable,
  ) {
    const [removed, added] = [new IntList(), new IntList()];
    const list = (into: IntList, { firsts }: FragmentTable, segment: number): void => {
      for (let fragment = firsts[segment]; fragment < firsts[segment + 1]; fragment++) into.push(fragment);
    };
    this.firstsAfter = new Int32Array(before.segments.length).fill(GONE);
    for (let old = 0, now = 0; old < before.segments.length || now < after.segments.length;) {
      const [left, right] = [before.segments.at(old), after.segments.at(now)];
      if (left?.hash === right?.hash) this.keep(old++, now++);
      else if (left && (!right || left.documentId <= right.documentId)) list(removed, before, old++);
      else list(added, after, now++);
    }
    this.removed = removed.toArray();
    this.added = added.toArray();
    this.keepsAny = this.added.length < after.count;
  }

  /** The number that a fragment of the version before has after, or `GONE`. */
  follow(fragment: number): number {
    const segment = this.before.segmentOf[fragment];
    const first = this.firstsAfter[segment];
    return first === GONE ? GONE : first + fragment - this.before.firsts[segment];
  }

  /** A copy of a table by fragment, in the new numbers. An added fragment's entries are 0. */
  carry(table: Int32Array, entriesEach = 1): Int32Array {
    const carried = new Int32Array(this.after.count * entriesEach);
    for (const { from, to, length } of this.stretches) {
      carried.set(table.subarray(from * entriesEach, (from + length) * entriesEach), to * entriesEach);
    }
    return carried;
  }

  private keep(old: number, now: number): void {
    const [from, to] = [this.before.firsts[old], this.after.firsts[now]];
    const length = this.before.firsts[old + 1] - from;
    const last = this.stretches.at(-1);
    this.firstsAfter[old] = to;
    if (last && last.from + last.length === from && last.to + last.length === to) last.length += length;
    else this.stretches.push({ from, to, length });
  }
}
