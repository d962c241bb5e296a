import type { Assumption, When } from '@trails/contracts';
import { SENTENCE_END, type Span, splitAfter } from '@trails/graph';
import { findMentions } from './find-mentions';
import type { Mention } from './mention';

/** A time that a text gives. The span is of the words that give it. */
export interface ToldTime extends Span {
  when: When;
  assumptions: Assumption[];
  /** The sentence or cell. */
  quote: Span;
  /** It opens an entry in a log or a live report. */
  isStamp: boolean;
}

export interface Telling {
  text: string;
  /** The document's own. */
  date?: string;
  /** What the document says of itself, where an analyst has corrected that. */
  writtenDate?: string;
  isRow?: boolean;
  /** Where the text proper starts, after a message's headers. */
  from?: number;
}

type Quoted = Mention & { quote: Span };

const MOST_MENTIONS = 40;
/** On each side of the time, for a text that has no sentences. */
const QUOTE_REACH = 400;
const CELL_END = /; (?=[^:;\n]{1,40}: )/g;
const BETWEEN_PARTS = /^(?:[\s,(-]|\b(?:at|on|the|about|around|approximately|update)\b){0,12}$/i;
const BETWEEN_ENDS = /^\s?(?:[-–—]|to|until|till|through)\s?$/i;
const THREE_WORDS = /(?:\p{L}{2}\P{L}{1,20}\p{L}*){2}/u;

const isDay = (mention?: Mention): boolean => mention?.date?.length === 10 && !mention.until;

/** Joins neighbours that are one time: "Monday, 6 May", "6 May at 14:30", "from 14:30 to 15:00". */
function joined(text: string, one: Mention, next: Mention): Mention | undefined {
  if (next.start - one.end > 24) return undefined;
  const gap = text.slice(one.end, next.start);
  const span = { start: one.start, end: next.end };
  const isBetween =
    /^\s+and\s+$/.test(gap) && /between\s+$/i.test(text.slice(Math.max(0, one.start - 10), one.start));
  if (isBetween || BETWEEN_ENDS.test(gap)) {
    if (one.clock && next.clock && !next.date && next.clock > one.clock)
      return { ...one, ...span, untilClock: next.clock };
    if (one.date && next.date && !one.clock && next.date > one.date)
      return { ...one, ...span, until: next.date };
  }
  if (!BETWEEN_PARTS.test(gap) || /\n\s*\n/.test(gap) || !(isDay(one) || isDay(next))) return undefined;
  if (one.clock ? next.clock : next.clock && gap.includes('\n') && next.isStamp) return undefined;
  if (one.date && next.date && !(one.assumption === 'relative' && /^,?\s+(?:the\s+)?$/.test(gap)))
    return undefined;
  const [day, time] = [next.date ? next : one, next.clock ? next : one];
  const isApproximate = one.isApproximate || next.isApproximate;
  return {
    ...time,
    ...span,
    date: day.date,
    partOfDay: one.partOfDay ?? next.partOfDay,
    isApproximate,
    assumption: day.assumption ?? (time.clock ? time.assumption : undefined),
  };
}

function trimmed(text: string, { start, end }: Span): Span {
  while (start < end && /\s/.test(text[start])) start++;
  while (end > start && /[\s;]/.test(text[end - 1])) end--;
  return { start, end };
}

/** Leaves out dates that stand alone and only repeat the document's, as in a masthead. */
function withQuotes(
  { text, writtenDate, isRow, from = 0 }: Telling,
  mentions: Mention[],
  today?: string,
): Quoted[] {
  const [first, last] = [Math.max(from, mentions[0].start - QUOTE_REACH), mentions.at(-1)!.end + QUOTE_REACH];
  const pieces = splitAfter(text.slice(first, last), isRow ? CELL_END : SENTENCE_END);
  const ends = pieces.map(({ end }) => first + end);
  return mentions.flatMap((mention) => {
    const at = ends.findIndex((end) => end >= mention.end);
    let start = Math.max(ends.findLast((end) => end <= mention.start) ?? first, mention.start - QUOTE_REACH);
    if (mention.isStamp) start = Math.max(start, text.lastIndexOf('\n', mention.start) + 1);
    const rest = `${text.slice(start, mention.start)} ${text.slice(mention.end, ends[at])}`;
    const isAlone = !THREE_WORDS.test(rest);
    const isOwn = mention.date !== undefined && [today, writtenDate?.slice(0, 10)].includes(mention.date);
    if (isOwn && (isRow ? !mention.assumption || isAlone : isAlone && !mention.clock)) return [];
    // A date on a line of its own heads what follows.
    let end = isAlone && !isRow ? (ends[at + 1] ?? ends[at]) : ends[at];
    // An entry of a log runs to the end of its line.
    const lineEnd = mention.isStamp ? text.slice(mention.end, mention.end + QUOTE_REACH).search(/\n|$/) : 0;
    end = Math.max(
      end,
      ends.findLast((each) => each <= mention.end + lineEnd + 1) ?? 0,
      lineEnd < QUOTE_REACH ? mention.end + lineEnd : 0,
    );
    return Object.assign(mention, {
      quote: trimmed(text, { start, end: Math.min(end, mention.end + QUOTE_REACH) }),
    });
  });
}

/** The mention that gives a bare time of day its date: one in its sentence, or else the last in its paragraph. */
function datingOf(text: string, time: Quoted, all: Quoted[]): Quoted | undefined {
  if (time.isStamp) return undefined;
  const dated = all.filter(({ date }) => date);
  const distance = ({ start }: Span): number => Math.abs(start - time.start);
  const near = dated.filter(({ start }) => start >= time.quote.start && start < time.quote.end);
  const last = dated.findLast(({ start }) => start < time.start);
  return (
    near.filter(isDay).sort((left, right) => distance(left) - distance(right))[0] ??
    (last && isDay(last) && !/\n\s*\n/.test(text.slice(last.end, time.start)) ? last : undefined)
  );
}

function toTime(mention: Quoted, date: string, assumed: (Assumption | undefined)[]): ToldTime {
  const { start, end, quote, clock, untilClock, partOfDay, isApproximate } = mention;
  const when: When = { date: clock ? `${date}T${clock}` : date };
  if (untilClock ?? mention.until) when.until = untilClock ? `${date}T${untilClock}` : mention.until;
  if (partOfDay && !clock) when.partOfDay = partOfDay;
  if (isApproximate) when.isApproximate = true;
  const assumptions = [...new Set(assumed)].filter((each) => each !== undefined);
  return { start, end, quote, when, assumptions, isStamp: mention.isStamp ?? false };
}

/** The times that a passage gives, in the order of its text. Nothing depends on this machine's clock or zone. */
export function findTimes(telling: Telling): ToldTime[] {
  const { text, from = 0 } = telling;
  const today = telling.date && telling.date.length >= 10 ? telling.date.slice(0, 10) : undefined;
  const mentions: Mention[] = [];
  for (const mention of findMentions(text, from, MOST_MENTIONS, today)) {
    const whole = mentions.length > 0 ? joined(text, mentions.at(-1)!, mention) : undefined;
    if (whole) mentions.pop();
    mentions.push(whole ?? mention);
  }
  if (mentions.length === 0) return [];

  const quoted = withQuotes(telling, mentions, today);
  const absorbed = new Set<number>();
  const times = quoted.flatMap((mention) => {
    if (mention.date) return toTime(mention, mention.date, [mention.assumption]);
    const dating = datingOf(text, mention, quoted);
    const isOwn = dating?.quote.start === mention.quote.start;
    if (isOwn && !dating.clock) absorbed.add(dating.start);
    const day = dating?.date ?? today;
    // A row's own time is its date already.
    if (!day || (telling.isRow && telling.date?.startsWith(`${day}T${mention.clock}`))) return [];
    return toTime(mention, day, [mention.assumption, isOwn ? dating.assumption : 'day']);
  });
  const seen = new Set<string>();
  return times.filter(({ start, quote, when }) => {
    const key = `${quote.start} ${when.date}`;
    const repeatsStamp =
      when.date === today &&
      times.some((each) => each.isStamp && each.start < start && each.quote.start === quote.start);
    return !absorbed.has(start) && !repeatsStamp && !seen.has(key) && seen.add(key);
  });
}
