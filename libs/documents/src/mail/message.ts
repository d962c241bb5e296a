import type { Voice } from '../conversation/voices';
import { clean, label, singleLine } from '../text/clean';
import { TextBuilder } from '../text/text-builder';
import type { Extraction } from '../types';
import { attachedFiles, SEALED_WARNING, type Attachment } from './attachments';
import { chooseBody } from './body';
import { recipientsOf, sourceOf, spell, type Correspondent } from './correspondents';
import { addHtmlBody } from './html-body';
import { quotedTurns } from './quotes';
import { withAuthors, type ThreadHeaders } from './thread';

export interface Message extends ThreadHeaders {
  from: Correspondent[];
  to: Correspondent[];
  cc: Correspondent[];
  bcc: Correspondent[];
  date?: string;
  text?: string;
  html?: string;
  /** The fields of a contact, an appointment or a task, a line each. */
  details?: string[];
  attachments: Attachment[];
  warnings?: string[];
}

/** The same text for a message, whichever program saved it. */
export function extractMessage(message: Message): Extraction {
  const { from, to, cc, bcc, subject, date, details = [], warnings = [] } = message;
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
  builder.prose(clean(details.join('\n')));
  const { html, text, rival } = chooseBody(message.text, message.html);
  const indents = html ? addHtmlBody(builder, html) : [{ start: builder.prose(text), depth: 0 }];
  for (const warning of warnings) builder.warn(warning);
  if (text.includes('-----BEGIN PGP MESSAGE-----')) builder.warn(SEALED_WARNING);
  const children = attachedFiles(message.attachments, (warning) => builder.warn(warning));
  if (rival) {
    builder.warn(
      'Its plain version says something else than its HTML version, and is a document of its own.',
    );
    children.push({ name: 'plain version.txt', bytes: Buffer.from(rival) });
  }
  const origin = { title: label(subject), date, source: sourceOf(from[0]) };
  const extraction = builder.finish(origin);
  const own: Voice = { ...origin, recipients: recipientsOf([...to, ...cc, ...bcc]) };
  return { ...withAuthors(extraction, quotedTurns(extraction.text, indents, own), message), children };
}
