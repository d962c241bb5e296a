import { type CaseGraph, commonestOffset, instantOf, onClockAt } from '@trails/graph';
import { FRAGMENTS_PER_STEP, oncePerGraph, type Work } from '../off-loop';
import { messagesOfDocument, type WrittenMessage } from './written-messages';

export interface CaseMessage {
  written: WrittenMessage;
  /** The number of its document's first fragment. */
  base: number;
  /** What it is ordered by: its own time, unless that is missing or later than a message which quotes it. */
  instant: number;
  /** In the case's commonest zone. */
  day?: string;
  /** The mail that quotes it. */
  carrier?: CaseMessage;
  /** Set where it only repeats another. */
  original?: CaseMessage;
  copies?: CaseMessage[];
}

export interface CaseMessages {
  /** Copies too, in reading order. */
  all: CaseMessage[];
  /** Each message once, earliest first and undated last. */
  distinct: CaseMessage[];
  /** By fragment. */
  byFragment: (CaseMessage | undefined)[];
}

const UNDATED = Number.MAX_SAFE_INTEGER;
/** A quoted header is in its quoter's zone, and no two zones are further apart. */
const ZONES_APART_MS = 26 * 3_600_000;
/** So much text is not written twice by chance. */
const TELLING_LENGTH = 40;
/** Of the messages that open alike, as a daily report does. */
const MOST_COMPARED = 50;

export const fragmentsOf = ({ base, written }: CaseMessage): number[] =>
  written.positions.map((at) => base + at);

/** The first passage of its text, or its headers if it has no text. */
export function leadOf({ base, written: { positions, headerCount } }: CaseMessage): number {
  return base + (positions[headerCount] ?? positions[0]);
}

function* place(all: CaseMessage[]): Work<void> {
  const offset = commonestOffset(all.map(({ written }) => written.date));
  for (const [at, message] of all.entries()) {
    const { date, kind, isQuoted, topic } = message.written;
    const earlier = all[at - 1]?.base === message.base ? all[at - 1] : undefined;
    message.day = date && onClockAt(date, offset).slice(0, 10);
    message.instant = (date && instantOf(date, offset)) || UNDATED;
    if (kind === 'mail' && earlier) {
      message.carrier = earlier.carrier ?? earlier;
      // Several may be forwarded side by side, but in a chain of replies each is older than the one above it.
      const isChained =
        !date || (topic === earlier.written.topic && message.instant - earlier.instant < ZONES_APART_MS);
      message.instant = Math.min(message.instant, (isChained ? earlier : message.carrier).instant - 1);
    } else if (kind === 'chat' && earlier && (isQuoted || !date)) message.instant = earlier.instant;
    if (at % FRAGMENTS_PER_STEP === 0) yield;
  }
}

function isQuotationOf(quoted: WrittenMessage, { date, topic }: WrittenMessage): boolean {
  const isTelling = quoted.opening.length >= TELLING_LENGTH;
  if (!quoted.date || !date) return isTelling;
  const apartMs = Math.abs(instantOf(quoted.date) - instantOf(date));
  // Zones differ by half hours, and two servers' clocks by a minute or two.
  const minutesApart = (apartMs / 60_000) % 30;
  const isSameMinute = Math.min(minutesApart, 30 - minutesApart) <= 3;
  if (apartMs > ZONES_APART_MS) return false;
  // Notices from a machine open alike, so only the minute tells them apart.
  return quoted.date.length === 10 || date.length === 10
    ? isTelling
    : isSameMinute && (isTelling || topic === quoted.topic);
}

function markCopy(copy: CaseMessage, original: CaseMessage): void {
  copy.original = original;
  (original.copies ??= []).push(copy);
}

/** The same message in two mailboxes or two exports, and a message that another one quotes. */
function* findCopies(all: CaseMessage[]): Work<void> {
  const stored = new Map<string, CaseMessage>();
  const byOpening = new Map<string, CaseMessage[]>();
  const keysOf = ({ written: { opening, topic }, instant }: CaseMessage, days: number[]): string[] => [
    ...days.map((step) => `${opening || topic} ${Math.floor(instant / ZONES_APART_MS) + step}`),
    opening,
  ];
  const remember = (message: CaseMessage): void => {
    for (const key of keysOf(message, [0]).filter(Boolean)) {
      const alike = byOpening.get(key) ?? [];
      if (alike.length < MOST_COMPARED) alike.push(message);
      byOpening.set(key, alike);
    }
  };
  const quoted = all.filter(({ written }) => written.isQuoted && written.kind === 'mail');
  for (const [at, message] of all.entries()) {
    if (at % FRAGMENTS_PER_STEP === 0) yield;
    const { isQuoted, date, sender, topic, opening, recipients, kind } = message.written;
    if (isQuoted) continue;
    const key = `${message.instant} ${sender} ${recipients[0]} ${recipients.length} ${topic} ${opening}`;
    const earlier = date ? stored.get(key) : undefined;
    if (earlier && earlier.base !== message.base) markCopy(message, earlier);
    else stored.set(key, message);
    if (!message.original && kind === 'mail' && quoted.length > 0) remember(message);
  }
  // Of several quotations, the one that says who wrote it and when stands for the message.
  const known = ({ written }: CaseMessage): number => Number(!!written.date) + Number(!!written.sender);
  for (const message of quoted.sort((left, right) => known(right) - known(left))) {
    const original = keysOf(message, [0, -1, 1])
      .flatMap((key) => byOpening.get(key) ?? [])
      .find(({ base, written }) => base !== message.base && isQuotationOf(message.written, written));
    if (original) markCopy(message, original);
    else remember(message);
    yield;
  }
}

export function* readMessages(graph: CaseGraph): Work<CaseMessages> {
  const { segments, firsts, count } = graph.fragments;
  const all: CaseMessage[] = [];
  const byFragment = new Array<CaseMessage | undefined>(count);
  for (let at = 0; at < segments.length; at++) {
    for (const written of yield* messagesOfDocument(graph, at)) {
      const message: CaseMessage = { written, base: firsts[at], instant: UNDATED, day: undefined };
      all.push(message);
      for (const position of written.positions) byFragment[firsts[at] + position] = message;
    }
    yield;
  }
  yield* place(all);
  yield* findCopies(all);
  const distinct = all
    .filter(({ original }) => !original)
    .sort((left, right) => left.instant - right.instant);
  return { all, distinct, byFragment };
}

export const messagesOf = oncePerGraph(readMessages);
