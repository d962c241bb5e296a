import type { Fragment, GraphEdit } from '@trails/contracts';
import { BoundedCache } from './bounded-cache';
import { canonicalJson, compareText } from './canonical-json';
import { editsOfKind } from './edits';
import { ONE, toFixedPoint } from './fixed-point';
import { onClockAt } from './moments';
import { findFragment } from './segment/find-fragment';
import {
  fragmentCountOf,
  fragmentIdOf,
  passageOf,
  type Segment,
  type StoredPassage,
} from './segment/segment';
import { sourceCorrector } from './source-details';

const PASSAGE_BYTES = 300;
const UNDATED = 'undated';

/** Numbers the fragments of all segments: by document id, then in reading order. */
export class FragmentTable {
  readonly segments: Segment[];
  readonly count: number;
  /** The number of each segment's first fragment, and last the count. */
  readonly firsts: Int32Array;
  readonly segmentOf: Int32Array;
  /** Fixed-point. A source that nobody has rated counts in full. */
  readonly reliabilities: Int16Array;
  /** `RECORD`, `PROSE` or `ROW`. */
  readonly shapes: Uint8Array;
  /** Applies the analysts' corrections. */
  readonly correct: ReturnType<typeof sourceCorrector>;
  private readonly corrections: string;
  private readonly segmentByDocument = new Map<string, number>();
  private readonly passages = new BoundedCache<StoredPassage>(({ text }) => PASSAGE_BYTES + 2 * text.length);

  /** An `earlier` version only saves work. */
  constructor(segments: readonly Segment[], edits: readonly GraphEdit[], earlier?: FragmentTable) {
    this.segments = segments
      .filter((segment) => fragmentCountOf(segment) > 0)
      .sort(
        (left, right) => compareText(left.documentId, right.documentId) || compareText(left.hash, right.hash),
      )
      .filter((segment, at, sorted) => segment.documentId !== sorted[at - 1]?.documentId);
    this.correct = sourceCorrector(edits);
    this.firsts = new Int32Array(this.segments.length + 1);
    this.segments.forEach((segment, at) => {
      this.firsts[at + 1] = this.firsts[at] + fragmentCountOf(segment);
      this.segmentByDocument.set(segment.documentId, at);
    });
    this.count = this.firsts[this.segments.length];
    this.segmentOf = new Int32Array(this.count);
    this.segments.forEach((_, at) => this.segmentOf.fill(at, this.firsts[at], this.firsts[at + 1]));
    this.shapes = new Uint8Array(this.count);
    this.segments.forEach(({ shapes }, at) => this.shapes.set(shapes, this.firsts[at]));
    this.reliabilities = new Int16Array(this.count).fill(ONE);
    const corrections = [...editsOfKind(edits, 'rate-source'), ...editsOfKind(edits, 'describe-document')];
    this.corrections = canonicalJson(corrections);
    const alike = earlier?.corrections === this.corrections ? earlier : undefined;
    const anyRates = corrections.some(({ reliability }) => reliability !== undefined);
    this.segments.forEach((segment, at) => {
      if (anyRates || segment.isRated)
        this.reliabilities.set(alike?.ratingsOf(segment) ?? this.rate(segment), this.firsts[at]);
    });
  }

  /** With the analysts' corrections. */
  passage(index: number): StoredPassage {
    return this.passages.get(index, () => this.passageOnce(index));
  }

  /** The same without the cache, for a pass over the whole graph. */
  passageOnce(index: number): StoredPassage {
    return this.correct(this.segments[this.segmentOf[index]].documentId, this.writtenPassage(index));
  }

  /** As its document has it, and as it was tokenized. */
  writtenPassage(index: number): StoredPassage {
    const at = this.segmentOf[index];
    return passageOf(this.segments[at], index - this.firsts[at]);
  }

  id(index: number): string {
    const at = this.segmentOf[index];
    return fragmentIdOf(this.segments[at], index - this.firsts[at], this.passage(index).locator);
  }

  fragment(index: number): Fragment {
    const at = this.segmentOf[index];
    if (at === undefined) throw new RangeError(`The graph has no fragment number ${index}.`);
    return { id: this.id(index), documentId: this.segments[at].documentId, ...this.passage(index) };
  }

  indexOf(id: string): number {
    const at = this.segmentByDocument.get(id.slice(0, id.lastIndexOf('-')));
    if (at === undefined) return -1;
    const position = findFragment(this.segments[at], id);
    return position === undefined ? -1 : this.firsts[at] + position;
  }

  /** Whether both have this shape and stand in one document. */
  shareDocumentAs(shape: number, one: number, other: number): boolean {
    return (
      this.segmentOf[one] === this.segmentOf[other] &&
      this.shapes[one] === shape &&
      this.shapes[other] === shape
    );
  }

  /** Its date, or for none a text that sorts after every date. A time with a zone is given in UTC. */
  sortableDate(index: number): string {
    return onClockAt(this.passage(index).date ?? UNDATED, 0);
  }

  /** By the sources' dates, then by position in one source. Upload order never counts. */
  isLater(index: number, other: number): boolean {
    const [date, otherDate] = [this.sortableDate(index), this.sortableDate(other)];
    if (date !== UNDATED && otherDate !== UNDATED && date !== otherDate) return date > otherDate;
    return this.segmentOf[index] === this.segmentOf[other] && index > other;
  }

  private rate(segment: Segment): Int16Array {
    return new Int16Array(fragmentCountOf(segment)).map((_, position) =>
      toFixedPoint(this.correct(segment.documentId, passageOf(segment, position)).reliability ?? 1),
    );
  }

  private ratingsOf({ documentId, hash }: Segment): Int16Array | undefined {
    const at = this.segmentByDocument.get(documentId);
    if (at === undefined || this.segments[at].hash !== hash) return undefined;
    return this.reliabilities.subarray(this.firsts[at], this.firsts[at + 1]);
  }
}
