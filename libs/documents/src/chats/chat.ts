import type { Locator } from '@trails/contracts';
import type { Passage } from '@trails/graph';
import type { Voice } from '../conversation/voices';
import { isoDateTime } from '../metadata/dates';
import { clean, label } from '../text/clean';
import { splitSpan, trimmed, type Span } from '../text/split';
import { countLines } from '../text/text-builder';
import type { Extraction } from '../types';

export interface ChatMessage {
  sender?: string;
  date?: string;
  text: string;
  /** What came with the text: files, reactions, a place. */
  notes?: string[];
  /** Whose words a forwarded message passes on. */
  original?: { author?: string; date?: string };
  /** Where a message is part of a side conversation. */
  thread?: string;
}

export interface Chat {
  title?: string;
  thread: string;
  /** Everyone in it, where the export says so. */
  members?: string[];
  messages: ChatMessage[];
}

const MAX_MEMBERS = 50;

/** Each message is a passage with its own sender and time, or several where it is long. */
export function extractChats(chats: Chat[], warnings: string[] = []): Extraction {
  const passages: Passage[] = [];
  let text = '';
  let row = 0;
  for (const chat of chats) {
    for (const message of chat.messages) {
      row++;
      const shown = clean(spell(message));
      if (!shown) continue;
      const whole = { start: 0, end: shown.length };
      for (const passage of passagesOf(shown, whole, { row }, voiceOf(chat, message), text.length))
        passages.push(passage);
      text += `${shown}\n\n`;
    }
  }
  return {
    text,
    passages,
    origin: { title: chats.length === 1 ? label(chats[0].title) : undefined },
    warnings,
  };
}

function spell({ sender, date, text, notes = [], original }: ChatMessage): string {
  const said = [text.trim(), ...notes.map((note) => `[${note}]`)].filter(Boolean).join('\n');
  const passedOn = original
    ? ` forwarded${original.author ? ` from ${original.author}` : ''}${date ? ` (${date})` : ''}`
    : '';
  return said && sender ? `${sender}${passedOn}: ${said}` : said;
}

export function voiceOf(chat: Omit<Chat, 'messages'>, message: Omit<ChatMessage, 'text'>): Voice {
  const { title, thread, members = [] } = chat;
  const { sender, date, original } = message;
  const place = { title: label(title), thread: label(message.thread ?? thread) };
  if (original) return { ...place, source: label(original.author), date: original.date, isQuoted: true };
  const others = members.length > MAX_MEMBERS ? [] : members.filter((member) => sender && member !== sender);
  const recipients = others.flatMap((member) => label(member) ?? []);
  return {
    ...place,
    source: label(sender),
    date,
    recipients: recipients.length > 0 ? recipients : undefined,
  };
}

export function passagesOf(text: string, span: Span, place: Locator, voice: Voice, offset = 0): Passage[] {
  let { line } = place;
  let counted = span.start;
  return splitSpan(text, trimmed(text, span.start, span.end)).map(({ start, end }) => {
    if (line !== undefined) line += countLines(text.slice(counted, start));
    counted = start;
    const locator = { ...(line === undefined ? place : { line }), start: offset + start, end: offset + end };
    return { ...voice, text: text.slice(start, end), locator };
  });
}

export function epochDate(value: unknown, unitMs = 1): string | undefined {
  // A clock shows the second that has begun, not the nearest one.
  return Number(value) > 0 ? isoDateTime(Math.floor((Number(value) * unitMs) / 1000) * 1000) : undefined;
}
