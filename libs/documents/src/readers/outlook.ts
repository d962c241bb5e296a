import MsgReader, { type FieldsData } from '@kenjiuno/msgreader';
import { unsupported } from '../formats';
import type { Correspondent } from '../mail/correspondents';
import { extractMessage } from '../mail/message';
import { isoDateTime } from '../metadata/dates';
import { decode } from '../text/decode';
import type { Extraction, SourceFile } from '../types';
import { encrypted } from '../unreadable-error';

/** Outlook shares this container with the old Office formats, and with encrypted files of the new ones. */
export async function read({ name, bytes }: SourceFile): Promise<Extraction> {
  const copy = new Uint8Array(bytes).buffer;
  const hasStream = (stream: string): boolean => Buffer.from(copy).includes(stream, 0, 'utf16le');
  if (!hasStream('__substg1.0_')) throw hasStream('EncryptedPackage') ? encrypted() : unsupported(name);

  const reader = new MsgReader(copy);
  const codePage = reader.getFileData().messageCodepage ?? 1252;
  const decoding = new MsgReader(copy);
  decoding.parserConfig = {
    ansiEncoding: `cp${codePage === 20127 ? 1252 : codePage}`.replace('cp65001', 'utf8'),
  };
  const mail = decoding.getFileData();
  const recipients = (type: FieldsData['recipType']): Correspondent[] =>
    (mail.recipients ?? [])
      .filter(({ recipType = 'to' }) => recipType === type)
      .map((person) => ({ name: person.name, address: person.smtpAddress ?? person.email }));
  return extractMessage({
    from: [{ name: mail.senderName, address: mail.senderSmtpAddress ?? mail.senderEmail }],
    to: recipients('to'),
    cc: recipients('cc'),
    bcc: recipients('bcc'),
    subject: mail.subject,
    date: isoDateTime(Date.parse(mail.clientSubmitTime ?? mail.messageDeliveryTime ?? '')),
    text: mail.body,
    html: mail.bodyHtml ?? (mail.html && (await decode(mail.html))),
    attachments: (mail.attachments ?? [])
      .filter(({ dataId, innerMsgContent }) => dataId !== undefined || innerMsgContent)
      .map((attachment) => {
        const { fileName, content } = decoding.getAttachment(attachment);
        return { name: fileName, bytes: content, isInline: attachment.attachmentHidden === true };
      }),
  });
}
