import { NOT_A_SPEAKER, plainSpaces } from '../conversation/speakers';
import { certainDate } from '../conversation/written-date';
import { countLines } from '../text/text-builder';
import type { Extraction } from '../types';
import { passagesOf, voiceOf, type ChatMessage } from './chat';
import { LINE_STAMP, readStamps } from './stamps';

const OPENING_CHARS = 400;
const SENDER = /^(?:~\s)?([^:\n]{1,60}?)[\u200e\u202c]*:(?: |\n|$)/;
/** Notices about a group have no sender, though a subject in them may hold a colon. */
const NOT_A_NAME = /["“«„]|(?:\S+ ){6}/;
/** A program's log has the same layout. */
const LOG_LABEL =
  /\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL|CRITICAL)\b|^warn$|[[=]|^[a-z]+\.[\w.]+$/;
/** The text that sigtop makes of a Signal conversation. */
const SIGTOP = /^(?:From: (.+)\n)?Type: [\w-]+\nSent: (.+)$/gm;

interface Located extends Omit<ChatMessage, 'text'> {
  start: number;
}

/** A WhatsApp or Signal export as text, kept as it is and cut at its messages. Undefined for any other text. */
export function readChatText(text: string): Extraction | undefined {
  const title = /^Conversation: (.+)\n+(?:From|Type): /.exec(text)?.[1];
  if (title) return extract(text, sigtopMessages(text), title);
  if (plainSpaces(text.slice(0, OPENING_CHARS)).search(LINE_STAMP) < 0) return undefined;
  const stamped = Array.from(plainSpaces(text).matchAll(LINE_STAMP), (match) => {
    const said = match.input.slice(match.index + match[0].length, match.index + match[0].length + 100);
    // An iPhone puts its opening notice under the name of the chat.
    const isNotice = match.index === 0 && /^\[/.test(match[0]) && said.includes(': \u200e');
    const name = isNotice ? undefined : SENDER.exec(said)?.[1].trim();
    return {
      start: match.index,
      stamp: match[1] ?? match[2],
      sender: name && !NOT_A_NAME.test(name) ? name : undefined,
    };
  });
  const senders = stamped.flatMap(({ sender }) => sender ?? []);
  const logged = senders.filter((sender) => LOG_LABEL.test(sender) || NOT_A_SPEAKER.test(sender));
  const isLone = stamped.length === 1 && text.slice(0, stamped[0].start).trim();
  if (
    isLone ||
    senders.length === 0 ||
    senders.length < stamped.length / 3 ||
    logged.length > senders.length / 3
  )
    return undefined;
  const { dates, warning } = readStamps(stamped.map(({ stamp }) => stamp));
  const messages = stamped.map(({ start, sender }, index) => ({ start, sender, date: dates[index] }));
  const extraction = extract(text, messages);
  return extraction && { ...extraction, warnings: warning ? [warning] : [] };
}

function sigtopMessages(text: string): Located[] {
  return Array.from(text.matchAll(SIGTOP), (match) => ({
    start: match.index,
    sender: match[1],
    date: certainDate(match[2]),
  }));
}

function extract(text: string, messages: Located[], title?: string): Extraction | undefined {
  if (messages.length === 0) return undefined;
  const senders = [...new Set(messages.flatMap(({ sender }) => sender ?? []))];
  // Who was in a group at the time is not known.
  const chat = {
    title,
    thread: `Chat ${title ?? `from ${messages[0].date ?? text.slice(messages[0].start, messages[0].start + 20)} of ${senders.slice(0, 2).join(', ')}`}`,
    members: senders.length === 2 ? senders : undefined,
  };
  let line = 1;
  const passages = [{ start: 0 }, ...messages].flatMap((message, index) => {
    const span = { start: message.start, end: messages[index]?.start ?? text.length };
    const place = { line };
    line += countLines(text.slice(span.start, span.end));
    return passagesOf(text, span, place, voiceOf(chat, message));
  });
  return { text, passages, origin: { title } };
}
