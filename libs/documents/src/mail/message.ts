import { ORNAMENT_BYTES } from '../limits';
import { addHtml } from '../text/add-html';
import { clean, fileName, label, singleLine } from '../text/clean';
import { TextBuilder } from '../text/text-builder';
import type { Extraction } from '../types';

export interface Correspondent {
  name?: string;
  address?: string;
}

export interface Attachment {
  name?: string | null;
  bytes: Uint8Array;
  /** An image that is shown inside the text. */
  isInline: boolean;
}

export interface Message {
  from: Correspondent[];
  to: Correspondent[];
  cc: Correspondent[];
  bcc: Correspondent[];
  subject?: string;
  date?: string;
  text?: string;
  html?: string;
  attachments: Attachment[];
}

function spell(people: Correspondent[]): string {
  return people
    .map(({ name, address }) =>
      name && address && name !== address ? `${name} <${address}>` : name || address,
    )
    .join(', ');
}

/** The same text for a message, whichever program saved it. */
export function extractMessage(message: Message): Extraction {
  const { from, to, cc, bcc, subject, date, text, html } = message;
  const headers = {
    From: spell(from),
    To: spell(to),
    Cc: spell(cc),
    Bcc: spell(bcc),
    Date: date,
    Subject: subject,
  };
  const builder = new TextBuilder();
  builder.prose(
    Object.entries(headers)
      .flatMap(([name, value]) => (value ? `${name}: ${singleLine(value)}` : []))
      .join('\n'),
  );
  // The HTML part is the richer where both exist: its tables keep their columns.
  if (html && (!text?.trim() || /<table/i.test(html))) addHtml(builder, html);
  else builder.prose(clean(text ?? '').trim());
  const children = message.attachments
    .filter(({ isInline, bytes }) => !isInline || bytes.length >= ORNAMENT_BYTES)
    .map(({ name, bytes }, index) => ({ name: fileName(name || `attachment ${index + 1}`), bytes }));
  const source = label(from[0]?.name || from[0]?.address);
  return { ...builder.finish({ title: label(subject), date, source }), children };
}
