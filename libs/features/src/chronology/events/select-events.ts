import type { ChronologyFilter } from '@trails/contracts';
import { spanTest } from '../../core';
import { FRAGMENTS_PER_STEP, type Work } from '../../off-loop';
import { type FoundEvent, type FoundEvents, inTimeOrder } from './found-events';
import type { NotedEvent } from './noted-events';
import { tellingsOf } from './reprints';

export type Listed = FoundEvent | NotedEvent;

/** What a search and an entity leave. */
export interface Narrowing {
  /** By fragment. Absent where all pass. */
  passing?: Uint8Array;
  passesText(text: string): boolean;
}

/** One line of the chronology. */
export interface Line {
  listed: Listed;
  /** The passage to show, or -1. */
  fragment: number;
  reprints: FoundEvent[];
}

export const isNoted = (listed: Listed): listed is NotedEvent => 'note' in listed;

function isShown(listed: Listed, { show, rows }: ChronologyFilter): boolean {
  const [note, written] = isNoted(listed)
    ? [listed.note, listed.event?.written]
    : [undefined, listed.written];
  if (show === 'dismissed' || note?.isDismissed) return show === 'dismissed' && !!note?.isDismissed;
  if (show === 'pinned') return !!note?.isPinned;
  if (rows === 'exclude' && written?.isRow) return false;
  if (show === 'timed') return listed.order.length > 13;
  return show === 'all' || !!(show === 'text' ? written?.told : written?.entry);
}

/** The events that pass a filter, in time order. Reprints are folded only as far as the list is read. */
export class EventList {
  all: Listed[] = [];
  private readonly noted: Set<FoundEvent>;
  private readonly isInSpan: (period: string) => boolean;

  constructor(
    readonly found: FoundEvents,
    private readonly notes: NotedEvent[],
    private readonly filter: ChronologyFilter,
    private readonly narrowing: Narrowing,
  ) {
    this.noted = new Set(notes.flatMap(({ tellings }) => tellings));
    this.isInSpan = spanTest(filter);
  }

  *select(): Work<this> {
    const notes = this.notes
      .filter((each) => this.passes(each))
      .sort(inTimeOrder)
      .reverse();
    for (const [at, event] of this.found.inOrder.entries()) {
      if (at % FRAGMENTS_PER_STEP === 0) yield;
      if (!this.passes(event)) continue;
      while (notes.length > 0 && notes.at(-1)!.order <= event.order) this.all.push(notes.pop()!);
      this.all.push(event);
    }
    this.all.push(...notes.reverse());
    return this;
  }

  /** Up to `limit` lines from a place in `all`, and the place of the next. */
  *read(start: number, limit: number): Work<{ lines: Line[]; next: number | null }> {
    const lines: Line[] = [];
    for (let at = start; at < this.all.length; at++) {
      const line = this.lineOf(this.all[at]);
      if (line && lines.length === limit) return { lines, next: at };
      if (line) lines.push(line);
      yield;
    }
    return { lines, next: null };
  }

  /** Fragments that pass the search and the entity, and can have no place in time. */
  countUndated(): number {
    const { passing } = this.narrowing;
    return this.found.isDated.reduce((sum, isDated, at) => sum + Number(!isDated && passing?.[at] !== 0), 0);
  }

  private lineOf(listed: Listed): Line | undefined {
    if (isNoted(listed))
      return {
        listed,
        fragment: listed.fragment,
        reprints: listed.tellings.filter((each) => each !== listed.event),
      };
    const tellings = tellingsOf(this.found, listed);
    if (tellings.find((each) => this.passes(each)) !== listed) return undefined;
    return {
      listed,
      fragment: this.shownPassage(listed)!,
      reprints: tellings.filter((each) => each !== listed),
    };
  }

  private passes(listed: Listed): boolean {
    if (!this.isInSpan(listed.period) || !isShown(listed, this.filter)) return false;
    if (!isNoted(listed)) return !this.noted.has(listed) && this.shownPassage(listed) !== undefined;
    const { passing } = this.narrowing;
    return (
      !passing ||
      passing[listed.fragment] === 1 ||
      listed.tellings.some((each) => this.shownPassage(each) !== undefined) ||
      this.narrowing.passesText(listed.note.text ?? '')
    );
  }

  /** Of a document, the first passage that passes. */
  private shownPassage(event: FoundEvent): number | undefined {
    const { passing } = this.narrowing;
    if (!passing || passing[event.fragment]) return event.fragment;
    return event.written.told
      ? undefined
      : this.found.passagesOf(event).find((fragment) => passing[fragment]);
  }
}
