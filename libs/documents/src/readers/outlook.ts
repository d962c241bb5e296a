import MsgReader, { type FieldsData } from '@kenjiuno/msgreader';
import { unsupported } from '../formats';
import { extractMessage } from '../mail/message';
import { NAMED_SETS } from '../mail/outlook-details';
import { outlookAttachment, outlookMessage, PROPERTY, type Properties } from '../mail/outlook-item';
import type { Extraction, SourceFile } from '../types';
import { encrypted } from '../unreadable-error';

const TIME_TYPE = '0040';

/** Outlook shares this container with the old Office formats, and with encrypted files of the new ones. */
export async function read({ name, bytes }: SourceFile): Promise<Extraction> {
  // Other programs give ordinary mail this extension.
  if (/^[\w-]+: /.test(Buffer.from(bytes.subarray(0, 80)).toString()))
    return (await import('./mail')).read({ name, bytes });
  const copy = new Uint8Array(bytes).buffer;
  const hasStream = (stream: string): boolean => Buffer.from(copy).includes(stream, 0, 'utf16le');
  if (!hasStream('__substg1.0_')) throw hasStream('EncryptedPackage') ? encrypted() : unsupported(name);

  const reader = new MsgReader(copy);
  const codePage = reader.getFileData().messageCodepage ?? 1252;
  const decoding = new MsgReader(copy);
  decoding.parserConfig = {
    ansiEncoding: `cp${codePage === 20127 ? 1252 : codePage}`.replace('cp65001', 'utf8'),
    includeRawProps: true,
  };
  const mail = decoding.getFileData();
  const attachments = (mail.attachments ?? []).map((attachment) => {
    const isStored = attachment.dataId !== undefined || attachment.innerMsgContent;
    const file = isStored ? decoding.getAttachment(attachment) : undefined;
    const found = outlookAttachment(propertiesOf(attachment), file?.content);
    return attachment.innerMsgContent ? { ...found, name: `${found.name ?? 'message'}.msg` } : found;
  });
  const recipients = (mail.recipients ?? []).map(propertiesOf);
  return extractMessage(await outlookMessage({ property: propertiesOf(mail), recipients, attachments }));
}

function propertiesOf({ rawProps = [], recipType }: FieldsData): Properties {
  const values = new Map<number, unknown>();
  for (const { propertyTag = '', propertySet, propertyLid = '', value } of rawProps) {
    const id = parseInt(propertyTag.slice(0, 4), 16);
    const parsed = propertyTag.endsWith(TIME_TYPE) && typeof value === 'string' ? new Date(value) : value;
    if (id < 0x8000) values.set(id, parsed);
    else if (NAMED_SETS.test(propertySet ?? '')) values.set(parseInt(propertyLid, 16), parsed);
  }
  if (typeof recipType === 'string')
    values.set(PROPERTY.recipientType, ['to', 'cc', 'bcc'].indexOf(recipType) + 1);
  return (id) => values.get(id);
}
