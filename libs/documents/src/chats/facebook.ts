import { isUtf8 } from 'node:buffer';
import { isObject } from '../tables/add-records';
import { epochDate, type Chat } from './chat';
import { fieldsOf, firstText, notesOf, objectsIn } from './values';

const IGNORED = /^(sender_?name|timestamp(_ms)?|creation_timestamp|content|text|type|is_geoblocked.*)$/i;
/** An escaped backslash is matched too, so that the "u" after it is not taken for an escape. */
const BYTE_ESCAPES = /\\\\|(?:\\u00[89a-f][\da-f])+/gi;

/** Facebook and Instagram escape each byte of UTF-8 as if it were a character. A file is mended only if all of it is so. */
export function mendEscapes(json: string): string {
  if (!/\\u00[c-f][\da-f]\\u00[89ab]/i.test(json) || /[^\0-\x7f]|\\u(?!00)/.test(json)) return json;
  const bytesOf = (escapes: string): Buffer => Buffer.from(escapes.replace(/\\u00/gi, ''), 'hex');
  for (const [escapes] of json.matchAll(BYTE_ESCAPES)) if (!isUtf8(bytesOf(escapes))) return json;
  return json.replace(BYTE_ESCAPES, (escapes) => bytesOf(escapes).toString() || escapes);
}

/** An export that another program saved again has the same fault, without the escapes. */
function mended(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(mended);
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, mended(inner)]));
  if (typeof value !== 'string' || !/[\xc2-\xf4]/.test(value) || /[\u0100-\uffff]/.test(value)) return value;
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : value;
}

/** A Messenger or Instagram conversation, also as the download of encrypted chats spells it. */
export function facebookChats(value: unknown): Chat[] | undefined {
  const saved = fieldsOf(value);
  const isExport = objectsIn(saved.messages).some(
    (each) =>
      ('sender_name' in each && 'timestamp_ms' in each) || ('senderName' in each && 'threadName' in saved),
  );
  if (!isExport) return undefined;
  const file = fieldsOf(mended(saved));
  const written = objectsIn(file.messages);
  const people: unknown[] = Array.isArray(file.participants) ? file.participants : [];
  const members = people.flatMap((person) => firstText(person, fieldsOf(person).name) ?? []);
  const title = firstText(file.title, file.threadName);
  const time = (message: Record<string, unknown>): number =>
    Number(message.timestamp_ms ?? message.timestamp);
  // The export has the newest first.
  const messages = (time(written[0]) > time(written[written.length - 1]) ? written.reverse() : written).map(
    (message) => ({
      sender: firstText(message.sender_name, message.senderName),
      date: epochDate(time(message)),
      text: firstText(message.content, message.text) ?? '',
      notes: notesOf(message, IGNORED),
    }),
  );
  const roll = members.length > 0 ? [{ text: `Participants: ${members.join(', ')}` }] : [];
  const thread = `Facebook ${firstText(file.thread_path, title, members.join(', ')) ?? ''}`;
  return [{ title, thread, members, messages: [...messages, ...(members.length > 2 ? roll : [])] }];
}
