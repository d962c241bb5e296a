import { cutAtTurns, joinScraps, toPassage, type Voice } from '../conversation/voices';
import { ORNAMENT_BYTES } from '../limits';
import { clean, fileName, label, singleLine } from '../text/clean';
import { TextBuilder } from '../text/text-builder';
import type { Extraction } from '../types';
import { recipientsOf, sourceOf, spell, type Correspondent } from './correspondents';
import { addHtmlBody } from './html-body';
import { quotedTurns } from './quotes';
import { threadOf, type ThreadHeaders } from './thread';

export interface Attachment {
  name?: string | null;
  bytes: Uint8Array;
  /** An image that is shown inside the text. */
  isInline: boolean;
}

export interface Message extends ThreadHeaders {
  from: Correspondent[];
  to: Correspondent[];
  cc: Correspondent[];
  bcc: Correspondent[];
  date?: string;
  text?: string;
  html?: string;
  attachments: Attachment[];
}

/** The same text for a message, whichever program saved it. */
export function extractMessage(message: Message): Extraction {
  const { from, to, cc, bcc, subject, date, text, html } = message;
  const headers = {
    From: from.map(spell).join(', '),
    To: to.map(spell).join(', '),
    Cc: cc.map(spell).join(', '),
    Bcc: bcc.map(spell).join(', '),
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
  const indents =
    html && (!text?.trim() || /<table/i.test(html))
      ? addHtmlBody(builder, html)
      : [{ start: builder.prose(clean(text ?? '').trim()), depth: 0 }];
  const children = message.attachments
    .filter(({ isInline, bytes }) => !isInline || bytes.length >= ORNAMENT_BYTES)
    .map(({ name, bytes }, index) => ({ name: fileName(name || `attachment ${index + 1}`), bytes }));
  const origin = { title: label(subject), date, source: sourceOf(from[0]) };
  const extraction = builder.finish(origin);
  const own: Voice = { ...origin, recipients: recipientsOf([...to, ...cc, ...bcc]) };
  const turns = quotedTurns(extraction.text, indents, own);
  const thread = threadOf(
    message,
    turns.some(({ voice }) => voice.isQuoted && voice.recipients),
  );
  for (const { voice } of turns) voice.thread = thread;
  const pieces = joinScraps(cutAtTurns(extraction, turns).flat());
  return { ...extraction, passages: pieces.map((piece) => toPassage(extraction.text, piece)), children };
}
