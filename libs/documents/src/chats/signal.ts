import { parseDate } from '../metadata/dates';
import { flatten } from '../tables/add-records';
import { epochDate, type Chat, type ChatMessage } from './chat';
import { fieldsOf, firstText, notesOf, objectsIn, type Fields } from './values';

const SELF = 'Me';

/** Signal's own export, the rows of Signal Desktop's database, or the `data.json` of signal-export. */
export function signalChats(value: unknown): Chat[] | undefined {
  const records = objectsIn(Array.isArray(value) ? value : fieldsOf(value).messages);
  if (records.length === 0) return undefined;
  if (records.some(({ chatItem }) => fieldsOf(chatItem).dateSent)) return backupChats(records);
  if (records.every((each) => 'conversationId' in each && 'sent_at' in each)) return desktopChats(records);
  if (!records.every((each) => ['date', 'sender', 'body', 'quote', 'sticker'].every((name) => name in each)))
    return undefined;
  const messages = records.map((message) => ({
    sender: firstText(message.sender),
    date: parseDate(firstText(message.date) ?? ''),
    text: firstText(message.body) ?? '',
    notes: notesOf(message, /^(date|sender|body|path)$/),
  }));
  return [{ thread: `Signal from ${messages[0].date ?? ''}`, messages }];
}

function desktopChats(records: Fields[]): Chat[] {
  const messages = records.map((message) => ({
    sender:
      message.type === 'outgoing'
        ? SELF
        : firstText(message.sourceName, message.source, message.sourceServiceId, message.sourceUuid),
    date: epochDate(message.sent_at),
    text: firstText(message.body) ?? '',
    notes: [
      ...extrasOf(message),
      ...(/^(incoming|outgoing)$/.test(firstText(message.type) ?? 'incoming')
        ? []
        : [firstText(message.type) ?? '']),
    ],
    thread: `Signal ${firstText(message.conversationId) ?? ''}`,
  }));
  return [{ thread: 'Signal', messages }];
}

function backupChats(records: Fields[]): Chat[] {
  const framesOf = (kind: string): Fields[] => objectsIn(records.map((record) => record[kind]));
  const names = new Map(
    framesOf('recipient').map((recipient) => [firstText(recipient.id), nameOf(recipient)]),
  );
  const titles = new Map(
    framesOf('chat').map(({ id, recipientId }) => [firstText(id), names.get(firstText(recipientId))]),
  );
  const chats = new Map<string | undefined, Chat>();
  for (const item of framesOf('chatItem')) {
    const id = firstText(item.chatId);
    const chat = chats.get(id) ?? {
      title: titles.get(id),
      thread: `Signal ${titles.get(id) ?? id}`,
      messages: [],
    };
    chats.set(id, chat);
    chat.messages.push({
      ...contentOf(item),
      sender: names.get(firstText(item.authorId)),
      date: epochDate(item.dateSent),
    });
  }
  return [...chats.values()];
}

function contentOf(item: Fields): ChatMessage {
  const bodyOf = (each: Fields): string =>
    firstText(fieldsOf(fieldsOf(each.standardMessage).text).body) ?? '';
  const earlier = objectsIn(item.revisions).map((revision) => `was: ${bodyOf(revision)}`);
  const others = Object.entries(item).filter(([name]) =>
    /(?<!^standard)Message$|^paymentNotification$/.test(name),
  );
  return {
    text: bodyOf(item),
    notes: [
      ...extrasOf(fieldsOf(item.standardMessage)),
      ...earlier,
      ...others.map(([name, part]) => notesOf({ [name]: part }, /Id$|key$|^locator/i)[0] ?? name),
    ],
  };
}

function nameOf({ self, contact, group }: Fields): string | undefined {
  if (self) return SELF;
  const person = fieldsOf(contact);
  const fullName = (kind: string): string =>
    [person[`${kind}GivenName`], person[`${kind}FamilyName`]]
      .flatMap((part) => firstText(part) ?? [])
      .join(' ');
  const title = fieldsOf(fieldsOf(fieldsOf(group).snapshot).title).title;
  return firstText(fullName('system'), fullName('profile'), person.username, person.e164, title);
}

/** The words in what came with a message, without the keys and ids around them. */
function extrasOf(message: Fields): string[] {
  return ['quote', 'attachments', 'reactions', 'preview', 'linkPreview', 'contact'].flatMap((name) => {
    const words = flatten(message[name] ?? null, '')
      .filter(
        ([path, text]) =>
          text && /(^|\.)(text|body|fileName|contentType|caption|emoji|url|title|value|\w+Name)$/.test(path),
      )
      .map(([, text]) => text);
    return words.length > 0 ? `${name}: ${words.join(', ')}` : [];
  });
}
