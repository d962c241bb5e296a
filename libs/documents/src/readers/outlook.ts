import MsgReader, { type FieldsData } from '@kenjiuno/msgreader';
import { extractMessage } from '../mail/message';
import { NAMED_SETS } from '../mail/outlook-details';
import { outlookAttachment, outlookMessage, PROPERTY, type Properties } from '../mail/outlook-item';
import type { Extraction, SourceFile } from '../types';

const TIME_TYPE = '0040';

export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const copy = new Uint8Array(bytes).buffer;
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
