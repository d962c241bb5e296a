import type { Turn, Voice } from '../conversation/voices';
import { instantOf, type WrittenDate } from '../conversation/written-date';
import type { DateOrder } from '../metadata/dates';
import { label } from '../text/clean';
import { recipientsOf, sourceOf } from './correspondents';
import { GROUPWISE, nextWritten, openingAt, type Line, type Opening } from './quote-openings';
import { isReply } from './thread';

/** From `start` on, the text lies inside this many HTML quotations. */
export interface Indent {
  start: number;
  depth: number;
}

const DAY_MS = 86_400_000;
/** Swapping day and month moves a date by at least 27 days. */
const NEAR_MS = 25 * DAY_MS;
const MARKS = /^(?:[ \t]{0,8}>){1,50}/;
const ORDERS: DateOrder[] = ['day-first', 'month-first'];

/** Says whose each part of a body is. The body starts at the first indent, and what comes before it is `own`. */
export function quotedTurns(text: string, indents: Indent[], own: Voice): Turn[] {
  const lines = linesOf(text, indents);
  const openings = openingsOf(lines, own);
  const dates = new DateReader();
  const turns: Turn[] = [{ start: 0, voice: own }];
  const voices: Voice[] = [own];
  const speak = ({ start }: Line, voice: Voice): void => {
    if (turns[turns.length - 1].voice !== voice) turns.push({ start, voice });
  };
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    const opening = openings.get(index);
    if (opening) {
      const depth = depthOf(lines, opening);
      const later = voices.slice(0, depth + 1).findLast((voice) => voice?.date)?.date ?? own.date;
      voices.length = depth;
      voices[depth] = {
        source: sourceOf(opening.author),
        date: opening.date && dates.read(opening.date, later),
        title: label(opening.subject),
        recipients: recipientsOf(opening.recipients ?? []),
        isQuoted: true,
      };
      speak(line, voices[depth]);
      index = opening.end - 1;
    } else if (line.text) speak(line, (voices[line.depth] ??= { isQuoted: true }));
  }
  return turns;
}

export function linesOf(text: string, indents: Indent[]): Line[] {
  let { start } = indents[0];
  let indent = 0;
  const raw = text.slice(start).split('\n');
  const lines = raw.map((written, index): Line => {
    while (indents[indent + 1]?.start <= start) indent++;
    const marks = isQuoteMark(raw, index) ? (MARKS.exec(written)?.[0] ?? '') : '';
    const line = {
      start,
      depth: indents[indent].depth + marks.split('>').length - 1,
      text: written.slice(marks.length).replace(/\s+/g, ' ').trim(),
    };
    start += written.length + 1;
    return line;
  });
  // Wrapping a quoted line again leaves its last words on a line with fewer marks.
  for (let index = 1; index < lines.length - 1; index++) {
    const [above, line, below] = [lines[index - 1], lines[index], lines[index + 1]];
    const isLeftOver = raw[index - 1].length > 60 && line.text.length < 30 && !/[.?!]$/.test(above.text);
    if (isLeftOver && line.depth < above.depth && below.depth === above.depth) line.depth = above.depth;
  }
  return lines;
}

/** A lone ">From" is a mailbox's escape, "> 500" means "more than", and ">>" is an arrow. */
function isQuoteMark(raw: string[], index: number): boolean {
  if (GROUPWISE.test(raw[index].trim())) return false;
  if (!/^>(?:From |[=>]| ?[$€£]?\d)/.test(raw[index])) return true;
  return (
    MARKS.test(raw[index - 1] ?? '') || MARKS.test(raw[index + 1] ?? '') || /:$/.test(raw[index - 1] ?? '')
  );
}

function openingsOf(lines: Line[], own: Voice): Map<number, Opening> {
  const openings = new Map<number, Opening>();
  const top = lines.findIndex(({ text }) => text);
  for (let index = 0, floor = 0; index < lines.length; index++) {
    const opening = openingAt(lines, index, floor);
    if (!opening) continue;
    const isOwnMemo = opening.kind === 'memo' && opening.first === top && !isReply(own.title);
    if (!isOwnMemo) openings.set(opening.first, opening);
    floor = opening.end;
    index = opening.end - 1;
  }
  return openings;
}

/** An opening speaks for the marked lines under it, or else for all that follows at its own depth. */
function depthOf(lines: Line[], { end }: Opening): number {
  return Math.max(lines[end - 1].depth, lines[nextWritten(lines, end)]?.depth ?? 0);
}

/** Settles 03/04/2024 by the message that quotes it, which comes later, and usually soon. */
class DateReader {
  private order?: DateOrder;

  read({ readings }: WrittenDate, later: string | undefined): string | undefined {
    if (readings['day-first'] === readings['month-first']) return readings['day-first'];
    const age = (order: DateOrder): number => instantOf(later ?? '') - instantOf(readings[order]);
    const possible = ORDERS.filter((order) => age(order) > -2 * DAY_MS);
    this.order =
      (possible.length === 1 ? possible[0] : possible.find((order) => age(order) < NEAR_MS)) ?? this.order;
    return this.order && readings[this.order];
  }
}
