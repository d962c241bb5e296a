import { addRecords } from '../tables/add-records';
import { TextBuilder } from '../text/text-builder';
import type { Extraction } from '../types';
import { extractChats } from './chat';
import { facebookChats } from './facebook';
import { signalChats } from './signal';
import { slackChats } from './slack';
import { telegramAccount, telegramChats } from './telegram';

/** A messenger's export as JSON, or the values of its JSON Lines. Undefined for any other JSON. */
export function readChatJson(value: unknown): Extraction | undefined {
  const chats = telegramChats(value) ?? facebookChats(value) ?? slackChats(value) ?? signalChats(value);
  if (!chats) return undefined;
  const messages = extractChats(chats);
  const builder = new TextBuilder();
  builder.skip(messages.text);
  addRecords(
    builder,
    telegramAccount(value).map((record) => ({ value: record, place: {} })),
  );
  const { text, passages, warnings } = builder.finish();
  return { ...messages, text, passages: [...messages.passages, ...passages], warnings };
}
