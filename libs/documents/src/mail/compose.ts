import { singleLine } from '../text/clean';
import type { Correspondent } from './correspondents';
import type { Message } from './message';

/** Writes a message from a data file as an `.eml` that any mail program opens. The same message gives the same bytes. */
export function composeMime(message: Message): Uint8Array {
  const { text, html, details = [], attachments } = message;
  const headers: [string, string | undefined][] = [
    ['From', message.from.map(mailbox).join(',\r\n ')],
    ['To', message.to.map(mailbox).join(',\r\n ')],
    ['Cc', message.cc.map(mailbox).join(',\r\n ')],
    ['Bcc', message.bcc.map(mailbox).join(',\r\n ')],
    ['Subject', message.subject && encoded(message.subject)],
    ['Date', message.date && mailDate(message.date)],
    ['Message-ID', singleLine(message.messageId ?? '')],
    ['In-Reply-To', singleLine(message.inReplyTo ?? '')],
    ['References', singleLine(message.references ?? '')],
    ['MIME-Version', '1.0'],
  ];
  const versions = [
    text && part('text/plain; charset=utf-8', text),
    html && part('text/html; charset=utf-8', html),
  ];
  const parts = [
    details.length > 0 && part('text/plain; charset=utf-8', `${details.join('\n')}\n`),
    (text || html) && multipart('alternative', versions),
    ...attachments.map(({ name, bytes, isInline }) =>
      part(
        `application/octet-stream\r\nContent-Disposition: ${isInline ? 'inline' : 'attachment'};\r\n` +
          ` filename*=utf-8''${Buffer.from(name ?? '')
            .toString('hex')
            .replace(/../g, '%$&')}`,
        bytes,
      ),
    ),
  ];
  const head = headers.flatMap(([name, value]) => (value ? `${name}: ${value}\r\n` : [])).join('');
  return Buffer.from(head + multipart('mixed', parts));
}

function encoded(text: string): string {
  const words = singleLine(text).match(/.{1,11}/gu) ?? [];
  return words.map((word) => `=?utf-8?B?${Buffer.from(word).toString('base64')}?=`).join('\r\n ');
}

function mailbox({ name, address = '' }: Correspondent): string {
  const shown = /^[\w .'-]*$/.test(name ?? '') ? `"${name ?? ''}"` : encoded(name ?? '');
  return `${shown} <${singleLine(address).replace(/[<>]/g, '')}>`;
}

function mailDate(date: string): string {
  const [, local = date, zone = ''] = /^(.{19})(Z|[+-].*)?$/.exec(date) ?? [];
  const offset = zone === 'Z' ? '+0000' : zone.replace(':', '');
  return new Date(`${local}Z`).toUTCString().replace('GMT', offset).trim();
}

function part(type: string, content: string | Uint8Array): string {
  const lines = Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\r\n');
  return `Content-Type: ${type}\r\nContent-Transfer-Encoding: base64\r\n\r\n${lines}\r\n`;
}

/** Every part is in Base64, where no boundary can occur. */
function multipart(kind: string, parts: (string | false | undefined)[]): string {
  const body = parts.flatMap((inner) => (inner ? `--=_${kind}\r\n${inner}` : [])).join('');
  return `Content-Type: multipart/${kind}; boundary="=_${kind}"\r\n\r\n${body}--=_${kind}--\r\n`;
}
