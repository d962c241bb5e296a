import { crc32 } from 'node:zlib';
import { type Assumption, bodyStartOf, type When } from '@trails/contracts';
import type { Span } from '@trails/graph';
import { oncePerDocument, type Work } from '../../off-loop';
import { findTimes, type ToldTime } from '../times/find-times';

/** An event as one document has it. */
export interface WrittenEvent {
  /** Of its passage, within the document. */
  position: number;
  when: When;
  assumptions: Assumption[];
  /** Absent where only the document's own date gives it. */
  told?: Span & { quote: Span };
  /** Set where it is the date of a document, row or message: the passages that share it. */
  entry?: number[];
  isRow: boolean;
  /** A hash of its sentence, where that is too long to be written twice by chance. Otherwise 0. */
  wording: number;
}

const NO_ASSUMPTIONS: Assumption[] = [];
const PASSAGES_PER_STEP = 16;
const TELLING_LENGTH = 60;

/** Spaces and line breaks do not count. */
function wordingOf(text: string, { start, end }: Span): number {
  if (end - start < TELLING_LENGTH) return 0;
  return crc32(text.slice(start, end).replace(/\s+/g, '')) >>> 2;
}

/** The passages of one article share its date and make one event. Each row of a table is its own. */
export const eventsOfDocument = oncePerDocument(function* (
  { fragments },
  { segment, first, end },
): Work<WrittenEvent[]> {
  const events: WrittenEvent[] = [];
  const entries = new Map<string, WrittenEvent>();
  const isRedated = fragments.correct(segment.documentId, { date: 'own' }).date !== 'own';
  for (let position = 0; position < end - first; position++) {
    if (position % PASSAGES_PER_STEP === 0) yield;
    const { text, date, locator, thread, source } = fragments.passageOnce(first + position);
    const isRow = locator.row !== undefined && thread === undefined;
    const from = thread === undefined ? 0 : bodyStartOf(text);
    const writtenDate = isRedated ? fragments.writtenPassage(first + position).date : undefined;
    const told = findTimes({ text, date, writtenDate, isRow, from })
      // A line of a chat opens with its own time.
      .filter(({ when, start }) => !(thread !== undefined && start < 30 && date?.startsWith(when.date)))
      .map((time): WrittenEvent & { told: ToldTime } => ({
        position,
        when: time.when,
        assumptions: time.assumptions,
        told: time,
        isRow,
        entry: undefined,
        wording: isRow ? 0 : wordingOf(text, time.quote),
      }));
    if (date !== undefined) {
      const key =
        locator.row === undefined
          ? `${date} ${thread && source}`
          : `${locator.sheetNumber} ${locator.page} ${locator.row} ${date}`;
      const entry = entries.get(key)?.entry;
      // "10:18 - " at the top of a post of that day is the post's own time.
      const stamp = told.find(
        (each) => each.told.isStamp && date.length === 10 && each.when.date.startsWith(date),
      );
      if (entry) entry.push(position);
      else if (stamp) entries.set(key, Object.assign(stamp, { entry: [position] }));
      else {
        const own = {
          position,
          when: { date },
          assumptions: NO_ASSUMPTIONS,
          told: undefined,
          isRow,
          entry: [position],
          wording: 0,
        };
        entries.set(key, own);
        events.push(own);
      }
    }
    events.push(...told);
  }
  return events;
});
