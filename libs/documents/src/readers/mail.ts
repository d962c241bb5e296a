import PostalMime, { type Address } from 'postal-mime';
import { certainDate } from '../conversation/written-date';
import type { Correspondent } from '../mail/correspondents';
import { extractMessage } from '../mail/message';
import { parseDate } from '../metadata/dates';
import type { Extraction, SourceFile } from '../types';

const EXTENSIONS: Record<string, string> = {
  'message/rfc822': 'eml',
  'text/html': 'html',
  'text/csv': 'csv',
};

export async function read({ bytes }: SourceFile): Promise<Extraction> {
  const mail = await PostalMime.parse(withLineFeeds(bytes), { rfc822Attachments: true });
  // The header has the sender's own day and hour, which the parsed date has turned into UTC.
  const written = mail.headers.find(({ key }) => key === 'date')?.value;
  return extractMessage({
    from: people(mail.from && [mail.from]),
    to: people(mail.to),
    cc: people(mail.cc),
    bcc: people(mail.bcc),
    subject: mail.subject,
    date: certainDate(written ?? '') ?? parseDate(mail.date ?? ''),
    messageId: mail.messageId,
    inReplyTo: mail.inReplyTo,
    references: mail.references,
    text: mail.text,
    html: mail.html,
    attachments: mail.attachments.map(({ filename, mimeType, content, related }, index) => ({
      name:
        filename ??
        (Object.hasOwn(EXTENSIONS, mimeType) ? `attachment ${index + 1}.${EXTENSIONS[mimeType]}` : null),
      bytes: new Uint8Array(content as ArrayBuffer),
      isInline: related === true && mimeType.startsWith('image/'),
    })),
  });
}

function people(addresses: Address[] = []): Correspondent[] {
  return addresses.flatMap((address) => address.group ?? [address]);
}

/** Old Mac programs end lines with a carriage return alone. */
function withLineFeeds(bytes: Uint8Array): Uint8Array {
  return bytes.includes(0x0a) ? bytes : bytes.map((byte) => (byte === 0x0d ? 0x0a : byte));
}
