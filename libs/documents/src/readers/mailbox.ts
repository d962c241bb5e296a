import type { Extraction, SourceFile } from '../types';
import { UnreadableError } from '../unreadable-error';

/** A header must follow, because not every program escapes a paragraph that begins with "From". */
const SEPARATOR = /^(?:\xef\xbb\xbf)?From \S+ .*\d.*\r?\n(?=[\w-]+:)/m;

/** Each message is a document of its own, with its own date and sender. */
export async function read(file: SourceFile): Promise<Extraction> {
  // Latin-1 maps bytes to characters and back unchanged, whatever encodings the messages have.
  const messages = Buffer.from(file.bytes)
    .toString('latin1')
    .split(SEPARATOR)
    .filter((message) => message.trim());
  if (messages.length === 1 && !/^[\w-]+:/.test(messages[0])) {
    throw new UnreadableError('malformed', 'This is not a mailbox: no line starts a message with "From ".');
  }
  // Some programs save a single message with its mailbox's first line.
  if (messages.length === 1 && /\.eml$/i.test(file.name)) return (await import('./mail')).read(file);
  const digits = String(messages.length).length;
  const children = messages.map((message, index) => ({
    name: `message ${String(index + 1).padStart(digits, '0')}.eml`,
    bytes: Buffer.from(message.replace(/^>(>*From )/gm, '$1').replace(/(?<=\n)\r?\n$/, ''), 'latin1'),
  }));
  return { text: '', passages: [], children };
}
