import { flatten } from '../tables/add-records';
import { epochDate, type Chat } from './chat';
import { fieldsOf, firstText, objectsIn, type Fields } from './values';

const TIMESTAMP = /^\d{9,10}\.\d+$/;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

/** One day of a channel in a workspace's export, or what the API gives for a channel. */
export function slackChats(value: unknown): Chat[] | undefined {
  const written = objectsIn(Array.isArray(value) ? value : fieldsOf(value).messages);
  const isMessage = ({ ts, type, user }: Fields): boolean =>
    typeof ts === 'string' && TIMESTAMP.test(ts) && (type === 'message' || (!type && user !== undefined));
  if (written.length === 0 || !written.every(isMessage)) return undefined;
  const names = new Map<unknown, string>();
  for (const { user, user_profile: profile } of written) {
    const { real_name: real, display_name: shown, name } = fieldsOf(profile);
    const known = firstText(real, shown, name);
    if (known && user) names.set(user, known);
  }
  const nameOf = (id: unknown): string | undefined => names.get(id) ?? firstText(id);
  const messages = written.map((entry) => {
    // An edit is a record of its own, with the new message inside it.
    const message = { ...entry, ...fieldsOf(entry.message) };
    const { user, username, bot_profile: bot, bot_id: botId, thread_ts: thread } = message;
    return {
      sender: names.get(user) ?? firstText(username, fieldsOf(bot).name, user, botId),
      date: epochDate(entry.ts, 1000),
      text: unescaped(firstText(message.text) ?? textsIn(message.blocks), nameOf),
      notes: notesOf(message, nameOf).map((note) => unescaped(note, nameOf)),
      thread: typeof thread === 'string' ? `Slack ${thread}` : undefined,
    };
  });
  return [{ thread: `Slack from ${firstText(written[0].ts)}`, messages }];
}

type NameOf = (id: unknown) => string | undefined;

function notesOf(message: Fields, nameOf: NameOf): string[] {
  const earlier = firstText(fieldsOf(message.original ?? message.previous_message).text);
  return [
    ...objectsIn([message.file, message.files].flat()).map(
      ({ name, title, preview }) =>
        `file: ${[firstText(name, title, 'deleted'), firstText(preview)].join(' ').trim()}`,
    ),
    ...objectsIn(message.attachments).map(
      (shared) => `shared: ${textsIn(shared) || (firstText(shared.fallback) ?? '')}`,
    ),
    ...objectsIn(message.reactions).map(
      ({ name, users }) => `reaction ${firstText(name) ?? ''}: ${[users].flat().map(nameOf).join(', ')}`,
    ),
    ...(earlier ? [`${message.subtype === 'message_deleted' ? 'deleted' : 'was'}: ${earlier}`] : []),
    ...(message.edited ? ['edited'] : []),
  ];
}

function textsIn(value: unknown): string {
  const parts = flatten(value ?? null, '').filter(([path]) =>
    /(^|\.)(author_name|pretext|title|text|value)$/.test(path),
  );
  return [...new Set(parts.map(([, text]) => text))].join(' ');
}

/** Mentions, channels and links stand between angle brackets. */
function unescaped(text: string, nameOf: NameOf): string {
  return text
    .replace(
      /<([@#!]?)((?<=[@#!])[^<>|]+|[a-z]+:[^<>|]+)(?:\|([^<>]*))?>/g,
      (_, sign: string, target: string, shown?: string) => {
        if (sign) return `${sign === '#' ? '#' : '@'}${shown || (nameOf(target) ?? '')}`;
        return shown && !target.endsWith(shown) ? `${shown} (${target})` : (shown ?? target);
      },
    )
    .replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity]);
}
