import type { When } from '@trails/contracts';
import { type CaseGraph, commonestOffset, compareText, instantOf, offsetOf, onClockAt } from '@trails/graph';
import { type CaseMessage, type CaseMessages, fragmentsOf, leadOf } from '../../conversations';
import { FRAGMENTS_PER_STEP, type Work } from '../../off-loop';
import { eventsOfDocument, type WrittenEvent } from './document-events';

export interface Placed {
  /** Texts that sort in time order. */
  order: string;
  /** The year, month or day that it is listed under. */
  period: string;
}

export interface FoundEvent extends Placed {
  written: WrittenEvent;
  /** The passage that shows it. */
  fragment: number;
  /** The number of its document's first fragment. */
  base: number;
}

const MOST_ALIKE = 200;
const START_OF = { morning: 'T06', afternoon: 'T12', evening: 'T18', night: 'T21' };

/** A year or a month comes before its days. Within a day, what has no time of day comes last. */
export function place({ date, partOfDay }: When, offset: number | null): Placed {
  if (date.length < 10) return { order: date, period: date };
  if (date.length === 10) return { order: date + (partOfDay ? START_OF[partOfDay] : 'U'), period: date };
  const clock = onClockAt(date, offset ?? 0);
  return { order: clock.length === 16 ? `${clock}:00` : clock, period: clock.slice(0, 10) };
}

/** A quoted header's zone is unknown, but the message cannot be later than the mail that quotes it. */
function orderedBy({ carrier, instant }: CaseMessage, when: When, offset: number | null): When {
  const isLate = carrier && when.date.length > 10 && instantOf(when.date, offset ?? 0) > instant;
  return isLate ? { date: new Date(instant).toISOString() } : when;
}

export const inTimeOrder = (left: Placed, right: Placed): number => compareText(left.order, right.order);

/** The events that a graph's evidence gives. */
export class FoundEvents {
  /** Earliest first. */
  readonly inOrder: FoundEvent[];
  private readonly byWording = new Map<number, FoundEvent[]>();

  constructor(
    readonly graph: CaseGraph,
    readonly messages: CaseMessages,
    /** By fragment. */
    private readonly byFragment: (FoundEvent[] | undefined)[],
    /** Minutes ahead of UTC, or null where no date gives a zone. */
    readonly offset: number | null,
    /** By fragment: 1 where it has a date or gives one. */
    readonly isDated: Uint8Array,
  ) {
    this.inOrder = byFragment.flatMap((events) => events ?? []).sort(inTimeOrder);
    for (const event of this.inOrder.filter(({ written }) => written.wording !== 0)) {
      const alike = this.byWording.get(event.written.wording);
      if (alike) alike.push(event);
      else this.byWording.set(event.written.wording, [event]);
    }
  }

  /** The events that the same sentence gives at the same time, wherever it stands. */
  inSameWords(event: FoundEvent): FoundEvent[] {
    const alike =
      this.byWording.get(event.written.wording)?.filter(({ order }) => order === event.order) ?? [];
    const letters = (each: FoundEvent): string => this.wordsOf(each).quote.replace(/\s+/g, '');
    const own = alike.length > 1 && letters(event);
    return alike.slice(0, MOST_ALIKE).filter((other) => other !== event && letters(other) === own);
  }

  /** The one that was written earlier first. */
  compareSources({ fragment: left }: FoundEvent, { fragment: right }: FoundEvent): number {
    const { fragments } = this.graph;
    return compareText(fragments.sortableDate(left), fragments.sortableDate(right)) || left - right;
  }

  at(fragment: number): FoundEvent[] {
    return this.byFragment[fragment] ?? [];
  }

  idOf({ fragment, written }: FoundEvent): string {
    return `${this.graph.fragments.id(fragment)}.${written.told?.start ?? 'own'}`;
  }

  find(id: string): FoundEvent | undefined {
    return this.at(this.graph.indexOf(id.split('.')[0])).find((event) => this.idOf(event) === id);
  }

  /** Both are empty for a document's own date. */
  wordsOf({ fragment, written: { told } }: FoundEvent): { words: string; quote: string } {
    const text = told ? this.graph.fragments.passage(fragment).text : '';
    return {
      words: text.slice(told?.start, told?.end),
      quote: text.slice(told?.quote.start, told?.quote.end),
    };
  }

  /** The passages that a filter looks at. */
  passagesOf({ fragment, base, written }: FoundEvent): number[] {
    return written.entry ? written.entry.map((position) => base + position) : [fragment];
  }
}

export function* readEvents(graph: CaseGraph, messages: CaseMessages): Work<FoundEvents> {
  const { segments, firsts, count } = graph.fragments;
  const documents: WrittenEvent[][] = [];
  for (let at = 0; at < segments.length; at++) documents.push(yield* eventsOfDocument(graph, at));
  const zoned = documents.flatMap((events) =>
    events.map(({ when }) => when.date).filter((date) => offsetOf(date) !== undefined),
  );
  const offset = zoned.length > 0 ? commonestOffset(zoned) : null;

  const byFragment = new Array<FoundEvent[] | undefined>(count).fill(undefined);
  const isDated = new Uint8Array(count);
  for (const [at, events] of documents.entries()) {
    const base = firsts[at];
    for (const [number, written] of events.entries()) {
      if (number % FRAGMENTS_PER_STEP === 0) yield;
      for (const position of written.entry ?? [written.position]) isDated[base + position] = 1;
      const message = messages.byFragment[base + written.position];
      // The message that it repeats stands for it, also where a quoted header gives the time in another zone.
      if (message?.original) continue;
      const isWhole = message && !written.told && fragmentsOf(message)[0] === base + written.position;
      const fragment = isWhole ? leadOf(message) : base + written.position;
      const { order, period } = place(
        isWhole ? orderedBy(message, written.when, offset) : written.when,
        offset,
      );
      (byFragment[fragment] ??= []).push({ order, period, written, fragment, base });
    }
  }
  return new FoundEvents(graph, messages, byFragment, offset, isDated);
}
