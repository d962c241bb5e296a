import type { Assumption, When } from '@trails/contracts';
import type { Span } from '@trails/graph';

/** Words that give a date, a time of day or both. */
export interface Mention extends Span {
  /** A year, month or day. */
  date?: string;
  /** The last year, month or day of a span. */
  until?: string;
  /** `14:30`, with seconds and a zone where the text has them. */
  clock?: string;
  untilClock?: string;
  partOfDay?: When['partOfDay'];
  isApproximate?: boolean;
  /** It opens an entry in a log or a live report. */
  isStamp?: boolean;
  assumption?: Assumption;
}

/** Where a rule has matched. */
export interface Spot {
  text: string;
  /** Where the match ends. */
  end: number;
  /** The last few characters before the match, and the first few after it. */
  before: string;
  after: string;
  /** The day of the document. */
  today?: string;
  /** Whether the sentence speaks of what is to come. */
  looksAhead(): boolean;
}

export type Meaning = Omit<Mention, 'start' | 'end'>;

/** The pattern is sticky. A rule that returns nothing leaves the words to the next. */
export type Rule = [pattern: RegExp, read: (match: RegExpExecArray, spot: Spot) => Meaning | undefined];

export const rule = (source: string, read: Rule[1], flags = 'i'): Rule => [
  new RegExp(source, `${flags}y`),
  read,
];
