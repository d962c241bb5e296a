import { isUtf8 } from 'node:buffer';
import PostalMime, { type Address, type Email } from 'postal-mime';
import { certainDate } from '../conversation/written-date';
import { parseDate } from '../metadata/dates';
import { decode } from '../text/decode';
import type { Attachment } from './attachments';
import type { Correspondent } from './correspondents';
import type { Message } from './message';
import { rtfBody } from './rtf-body';

const EXTENSIONS = new Map([
  ['message/rfc822', 'eml'],
  ['text/html', 'html'],
  ['text/csv', 'csv'],
]);
const SAMPLE_BYTES = 65_536;
const SAYS_NOTHING = /^(|(us-)?ascii|unknown.*|x-unknown|default.*|utf-?8)$/i;

/** The parser's own view of a part. It takes text of no stated charset for Windows-1252, and has no option for that. */
interface Part {
  content: ArrayBuffer | null;
  contentType: { parsed: { value: string; params: { charset?: string } } };
}
interface PartCollector {
  collectNode(part: Part, ...context: unknown[]): Promise<void>;
  isInlineTextNode(part: Part): boolean;
}

export interface MimeMessage extends Message {
  isWebPage: boolean;
}

export async function parseMime(bytes: Uint8Array): Promise<MimeMessage> {
  const mail = await newParser().parse(await withUnicodeHeaders(Buffer.from(bytes)));
  const header = (name: string): string => mail.headers.find(({ key }) => key === name)?.value ?? '';
  const body = mail.attachments.find(isRtfBody);
  const rtf = !mail.text?.trim() && !mail.html ? body : undefined;
  const warnings = isCutShort(bytes, header('content-type'))
    ? ['The message is cut short: its end is missing.']
    : [];
  return {
    from: people(mail.from && [mail.from]),
    to: people(mail.to),
    cc: people(mail.cc),
    bcc: people(mail.bcc),
    subject: mail.subject,
    // The header has the sender's own day and hour, which the parsed date has turned into UTC.
    date:
      certainDate(header('date') || header('sent')) ??
      parseDate(header('date')) ??
      parseDate(mail.date ?? ''),
    messageId: mail.messageId,
    inReplyTo: mail.inReplyTo,
    references: mail.references,
    text: rtf ? await rtfBody(() => new Uint8Array(rtf.content as ArrayBuffer), warnings) : mail.text,
    html: mail.html,
    attachments: mail.attachments.filter((part) => part !== rtf).map(attachmentOf),
    warnings,
    isWebPage: /^multipart\/related/i.test(header('content-type')) && isSavedPage(mail, header('from')),
  };
}

function newParser(): PostalMime {
  const parser = new PostalMime({ rfc822Attachments: true });
  const collector = parser as unknown as PartCollector;
  const collect = collector.collectNode.bind(collector);
  collector.collectNode = async (part, ...context) => {
    const { value, params } = part.contentType.parsed;
    const bytes = Buffer.from(part.content ?? new ArrayBuffer(0));
    const namesItsOwn = value === 'text/html' && /charset\s*=/i.test(bytes.toString('latin1', 0, 1024));
    if (collector.isInlineTextNode(part) && SAYS_NOTHING.test(params.charset ?? '') && !namesItsOwn) {
      part.content = new TextEncoder().encode(await decode(bytes)).buffer;
      params.charset = 'utf-8';
    }
    return collect(part, ...context);
  };
  return parser;
}

/** A subject is too short to tell its encoding by, so it is decoded together with the lines below it. */
async function withUnicodeHeaders(bytes: Buffer): Promise<Buffer> {
  const sample = bytes.toString('latin1', 0, SAMPLE_BYTES);
  const end = /\n\r?\n/.exec(sample)?.index ?? 0;
  if (isUtf8(bytes.subarray(0, end))) return bytes;
  const foreign = /^[^\n\x80-\xff]*[\x80-\xff][^\n]*/gm;
  const lines = Buffer.from((sample.match(foreign) ?? []).join('\n'), 'latin1');
  const { legacyHookDecode, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  const declared = /charset="?([\w-]+)/i.exec(sample)?.[1] ?? '';
  const charset = SAYS_NOTHING.test(declared) ? null : normalizeEncoding(declared);
  const decoded = (charset ? legacyHookDecode(lines, charset) : await decode(lines)).split('\n');
  const headers = sample.slice(0, end).replace(foreign, (line) => decoded.shift() ?? line);
  return Buffer.concat([Buffer.from(headers), bytes.subarray(end)]);
}

function people(addresses: Address[] = []): Correspondent[] {
  return addresses.flatMap((address) => address.group ?? [address]);
}

function isRtfBody({ mimeType, filename }: Email['attachments'][number]): boolean {
  return mimeType.endsWith('/rtf') && /^(rtf-body\.rtf|body\.rtf|)$/i.test(filename ?? '');
}

function attachmentOf(part: Email['attachments'][number], index: number): Attachment {
  const { filename, mimeType, content, related } = part;
  const extension = EXTENSIONS.get(mimeType);
  return {
    name: filename ?? (extension && `attachment ${index + 1}.${extension}`),
    type: mimeType,
    bytes: new Uint8Array(content as ArrayBuffer),
    isInline: related === true && mimeType.startsWith('image/'),
  };
}

function isCutShort(bytes: Uint8Array, contentType: string): boolean {
  const [, quoted, bare] = /^multipart\/.*?boundary=(?:"([^"]+)"|([^\s;]+))/i.exec(contentType) ?? [];
  const boundary = quoted ?? bare;
  return (
    Boolean(boundary) &&
    !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(`--${boundary}--`)
  );
}

/** Browsers and Word save a page with its pictures as a message that nobody sent. */
function isSavedPage(mail: Email, from: string): boolean {
  return Boolean(mail.html) && !mail.to && !mail.cc && !from.includes('@');
}
