import { ORNAMENT_BYTES } from '../limits';
import { attachedFiles } from '../mail/attachments';
import { extractMessage, type Message } from '../mail/message';
import { parseMime } from '../mail/mime';
import { label } from '../text/clean';
import { decode } from '../text/decode';
import type { Extraction, SourceFile } from '../types';

const TNEF = Buffer.from([0x78, 0x9f, 0x3e, 0x22]);

export async function read({ name, bytes }: SourceFile): Promise<Extraction> {
  if (isTnef(bytes)) return extractMessage(await tnefMessage(bytes));
  const message = await parseMime(await bareMessage(bytes));
  return message.isWebPage ? readWebPage(name, message) : extractMessage(await withoutTnef(message));
}

/** The message without what programs put around it when they save it. */
async function bareMessage(saved: Uint8Array): Promise<Uint8Array> {
  const isUtf16 = saved[0] + saved[1] === 0xff + 0xfe;
  const bytes = Buffer.from(isUtf16 ? await decode(saved) : saved);
  // Apple Mail writes the message's length before it, and its own flags after it.
  const [lead, length] = /^(?:\xef\xbb\xbf)?\s*(?:(\d+) *\r?\n)?/.exec(bytes.toString('latin1', 0, 100)) ?? [
    '',
  ];
  const flags = length ? bytes.lastIndexOf('<?xml') : -1;
  const message = bytes.subarray(
    lead.length,
    flags > 0 && bytes.includes('<plist', flags) ? flags : undefined,
  );
  // Old Mac programs end lines with a carriage return alone.
  return message.includes(0x0a) ? message : message.map((byte) => (byte === 0x0d ? 0x0a : byte));
}

function isTnef(bytes: Uint8Array): boolean {
  return TNEF.equals(bytes.subarray(0, TNEF.length));
}

async function tnefMessage(bytes: Uint8Array): Promise<Message> {
  const [{ readTnef }, { outlookMessage }] = await Promise.all([
    import('../mail/tnef'),
    import('../mail/outlook-item'),
  ]);
  return outlookMessage(await readTnef(bytes));
}

/** What a `winmail.dat` wraps up is the message's own body and attachments. */
async function withoutTnef(message: Message): Promise<Message> {
  const wrapper = message.attachments.find(({ bytes }) => isTnef(bytes));
  if (!wrapper) return message;
  const inner = await tnefMessage(wrapper.bytes);
  return {
    ...message,
    text: message.text?.trim() ? message.text : inner.text,
    html: message.html ?? inner.html,
    details: inner.details,
    attachments: message.attachments.flatMap((part) => (part === wrapper ? inner.attachments : part)),
    warnings: [...(message.warnings ?? []), ...(inner.warnings ?? [])],
  };
}

/** The date in a saved page's header is the day it was saved, so it is not used. */
async function readWebPage(
  name: string,
  { html = '', subject, attachments, warnings = [] }: Message,
): Promise<Extraction> {
  const page = await (await import('./html')).read({ name, bytes: Buffer.from(`\ufeff${html}`) });
  const evidence = attachments.filter(({ type = '', bytes }) =>
    type.startsWith('image/')
      ? !/svg|icon/.test(type) && bytes.length >= ORNAMENT_BYTES
      : /pdf|csv/.test(type),
  );
  return {
    ...page,
    origin: { ...page.origin, title: page.origin?.title ?? label(subject) },
    children: attachedFiles(evidence, (warning) => warnings.push(warning)),
    warnings: [...(page.warnings ?? []), ...warnings],
  };
}
