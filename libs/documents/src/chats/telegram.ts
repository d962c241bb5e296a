import { utcOffset } from '../conversation/written-date';
import { parseDate } from '../metadata/dates';
import { epochDate, type Chat, type ChatMessage } from './chat';
import { fieldsOf, firstText, notesOf, objectsIn, type Fields } from './values';

const IGNORED =
  /^(id|type|date|from|actor|text|text_entities|forwarded_from|thumbnail.*|width|height|mime_type|.*_(id|unixtime|size))$/;
const CHAT_LISTS = ['chats', 'left_chats'];

/** Telegram Desktop's `result.json`, of one chat or of a whole account. */
export function telegramChats(value: unknown): Chat[] | undefined {
  const file = fieldsOf(value);
  const chats = [file, ...CHAT_LISTS.flatMap((name) => objectsIn(fieldsOf(file[name]).list))].filter(isChat);
  if (chats.length === 0) return undefined;
  return chats.map((chat) => {
    const messages = objectsIn(chat.messages).map(messageOf);
    const senders = messages.flatMap(({ sender }) => sender ?? []);
    return {
      title: firstText(chat.name),
      thread: `Telegram ${firstText(chat.id, chat.name) ?? ''}`,
      members:
        chat.type === 'personal_chat' && new Set(senders).size === 2 ? [...new Set(senders)] : undefined,
      messages,
    };
  });
}

/** What an account's export holds beside its chats: contacts, sessions, the profile. */
export function telegramAccount(value: unknown): unknown[] {
  const file = fieldsOf(value);
  if (!CHAT_LISTS.some((name) => name in file)) return [];
  return Object.entries(file)
    .filter(([name]) => name !== 'about' && !CHAT_LISTS.includes(name))
    .flatMap(([, part]) => fieldsOf(part).list ?? part);
}

function isChat({ messages, type }: Fields): boolean {
  const isMessage = (each: Fields): boolean =>
    /^(message|service)$/.test(firstText(each.type) ?? '') &&
    typeof each.date === 'string' &&
    ('from_id' in each ||
      'actor_id' in each ||
      'text_entities' in each ||
      ('from' in each && type !== undefined));
  return objectsIn(messages).some(isMessage);
}

function messageOf(message: Fields): ChatMessage {
  return {
    sender: firstText(message.from, message.actor, message.from_id, message.actor_id),
    date: dateOf(message),
    text: [message.text].flat().map(spell).join(''),
    notes: notesOf(message, IGNORED),
    original: 'forwarded_from' in message ? { author: firstText(message.forwarded_from) } : undefined,
  };
}

/** Links, phone numbers and bold words are objects within the text. */
function spell(piece: unknown): string {
  const { text, href } = fieldsOf(piece);
  return (firstText(piece, text) ?? '') + (typeof href === 'string' && href !== text ? ` (${href})` : '');
}

/** The date is the exporter's clock, and its distance from the Unix time is that clock's zone. */
function dateOf({ date, date_unixtime: seconds }: Fields): string | undefined {
  const local = firstText(date) ?? '';
  const minutes = (Date.parse(`${local}Z`) - Number(seconds) * 1000) / 60_000;
  if (!Number.isInteger(minutes) || Math.abs(minutes) > 14 * 60)
    return parseDate(local) ?? epochDate(seconds, 1000);
  return local + utcOffset(minutes);
}
