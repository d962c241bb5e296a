import { decompressRTF } from '@kenjiuno/decompressrtf';
import { isoDateTime } from '../metadata/dates';
import { decode } from '../text/decode';
import type { Attachment } from './attachments';
import type { Correspondent } from './correspondents';
import type { Message } from './message';
import { parseMime } from './mime';
import { itemDetails, unreadParts } from './outlook-details';
import { rtfBody } from './rtf-body';

/**
 * An Outlook property by its number, or by its long id where it is a named one. A `.msg` file, a `winmail.dat`
 * and a data file each hold the same properties in their own way.
 */
export type Properties = (id: number) => unknown;

export interface OutlookItem {
  property: Properties;
  recipients: Properties[];
  attachments: Attachment[];
  warnings?: string[];
}

export const PROPERTY = {
  messageClass: 0x001a,
  subject: 0x0037,
  submitTime: 0x0039,
  transportHeaders: 0x007d,
  recipientType: 0x0c15,
  senderName: 0x0c1a,
  senderAddress: 0x0c1f,
  deliveryTime: 0x0e06,
  body: 0x1000,
  compressedRtf: 0x1009,
  html: 0x1013,
  messageId: 0x1035,
  references: 0x1039,
  inReplyTo: 0x1042,
  displayName: 0x3001,
  attachmentData: 0x3701,
  shortFileName: 0x3704,
  fileName: 0x3707,
  contentId: 0x3712,
  isHidden: 0x7ffe,
  start: 0x820d,
};

/** Where a person's name and address may be, best first. */
const AUTHOR = { name: [0x0042], address: [0x5d02, 0x0065] };
const SENDER = { name: [PROPERTY.senderName], address: [0x5d01, PROPERTY.senderAddress] };
const RECIPIENT = { name: [PROPERTY.displayName], address: [0x39fe, 0x3003] };
/** The names in To, Cc and Bcc, as Outlook shows them. */
const SHOWN_RECIPIENTS = [0x0e04, 0x0e03, 0x0e02];

function textIn(property: Properties, ...ids: number[]): string | undefined {
  return ids
    .map((id) => property(id))
    .find((value): value is string => typeof value === 'string' && value !== '');
}

export async function outlookMessage(item: OutlookItem): Promise<Message> {
  const { property, attachments, warnings = [] } = item;
  const text = (id: number): string | undefined => textIn(property, id);
  // Only the headers that a message arrived with have the sender's time zone.
  const headers = text(PROPERTY.transportHeaders)?.replace(/^Microsoft Mail Internet Headers.*\s+/, '');
  const sent = headers ? await parseMime(Buffer.from(headers)) : undefined;
  const author = [personIn(property, AUTHOR), personIn(property, SENDER)].filter(isKnown);
  const [to, cc, bcc] = SHOWN_RECIPIENTS.map((shown, type) => recipientsOf(item, type + 1, text(shown)));
  const messageClass = text(PROPERTY.messageClass) ?? '';
  warnings.push(...unreadParts(messageClass));
  const start = /^IPM\.Appointment/i.test(messageClass) ? property(PROPERTY.start) : undefined;
  const time = start ?? property(PROPERTY.submitTime) ?? property(PROPERTY.deliveryTime);
  const message: Message = {
    from: author.length > 0 ? distinct(author) : (sent?.from ?? []),
    to,
    cc,
    bcc,
    subject: text(PROPERTY.subject),
    date: sent?.date ?? (time instanceof Date ? isoDateTime(time.getTime()) : undefined),
    messageId: text(PROPERTY.messageId) ?? sent?.messageId,
    references: text(PROPERTY.references) ?? sent?.references,
    inReplyTo: text(PROPERTY.inReplyTo) ?? sent?.inReplyTo,
    details: itemDetails(messageClass, property),
    attachments,
    warnings,
  };
  const [body, html, rtf] = [PROPERTY.body, PROPERTY.html, PROPERTY.compressedRtf].map((id) => property(id));
  message.text = body instanceof Uint8Array ? await decode(body) : text(PROPERTY.body);
  message.html = html instanceof Uint8Array ? await decode(html) : text(PROPERTY.html);
  if (!message.text?.trim() && !message.html && rtf instanceof Uint8Array) {
    message.text = await rtfBody(() => unpackRtf(rtf), warnings);
  }
  return message;
}

function personIn(property: Properties, ids: typeof SENDER): Correspondent {
  const name = textIn(property, ...ids.name)?.replace(/ <[^<>]*@[^<>]*>$/, '');
  const address = textIn(property, ...ids.address);
  // An Exchange directory path is no address that anyone knows.
  return { name, address: name && address?.startsWith('/') ? undefined : address };
}

function isKnown({ name, address }: Correspondent): boolean {
  return Boolean(name ?? address);
}

/** The second is one who sent the message on the first one's behalf. */
function distinct(people: Correspondent[]): Correspondent[] {
  const [author, sender] = [people[0], people[people.length - 1]];
  if (author.name && author.name !== sender.name) return people;
  return [{ name: sender.name, address: sender.address ?? author.address }];
}

function recipientsOf({ recipients }: OutlookItem, type: number, shown = ''): Correspondent[] {
  if (recipients.length === 0) return shown.split(/; */).flatMap((name) => (name ? { name } : []));
  const typeOf = (person: Properties): number => Number(person(PROPERTY.recipientType)) & 3 || 1;
  return recipients.filter((person) => typeOf(person) === type).map((person) => personIn(person, RECIPIENT));
}

function unpackRtf(packed: Uint8Array): Uint8Array {
  // The library believes the stated length, and would go on past the end.
  if (Buffer.from(packed.subarray(0, 4)).readUInt32LE() > packed.length)
    throw new RangeError('It is cut short.');
  return Uint8Array.from(decompressRTF(packed as unknown as number[]));
}

export function outlookAttachment(property: Properties, bytes: Uint8Array = new Uint8Array()): Attachment {
  const name = textIn(property, PROPERTY.fileName, PROPERTY.shortFileName, PROPERTY.displayName);
  const isShown = property(PROPERTY.isHidden) === true || textIn(property, PROPERTY.contentId) !== undefined;
  return { name, bytes, isInline: isShown && /\.(png|jpe?g|gif|bmp|[ew]m[fz])$/i.test(name ?? '') };
}
