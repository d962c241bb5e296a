import ICAL from 'ical.js';
import { decode } from '../text/decode';

export type Card = InstanceType<typeof ICAL.Component>;

const CONTENT_LINE = /^([\w.-]+)((?:;(?:"[^"]*"|[^:"])*)?):(.*)$/s;

/** Each contact or calendar in a file. One that is damaged is counted, and does not take the others along. */
export async function parseCards(bytes: Uint8Array): Promise<{ cards: Card[]; faults: string[] }> {
  const cards: Card[] = [];
  const faults: string[] = [];
  let lines: string[] = [];
  const close = (): void => {
    try {
      cards.push(new ICAL.Component(ICAL.parse(lines.join('\r\n')) as unknown[]));
    } catch {
      faults.push(`An entry is damaged, and was left out: ${lines.slice(0, 4).join(' ').slice(0, 120)}`);
    }
    lines = [];
  };
  const open: string[] = [];
  for (const written of await unfoldedLines(bytes)) {
    const line = await modernLine(written);
    const [, edge, kind] = /^(BEGIN|END):(\w+)\s*$/i.exec(line ?? '') ?? [];
    if (line === undefined || (open.length === 0 && !/^b/i.test(edge ?? ''))) {
      faults.push(`A line could not be read: ${written.slice(0, 120)}`);
      continue;
    }
    lines.push(line);
    if (/^b/i.test(edge ?? '')) open.push(kind);
    else if (edge && open.pop() && open.length === 0) close();
  }
  if (open.length > 0) {
    faults.push('The file is cut short: its last entry has no end.');
    for (const kind of open.reverse()) lines.push(`END:${kind}`);
    close();
  }
  return { cards, faults };
}

/** A fold may fall inside a character, so lines are joined before they are decoded. */
async function unfoldedLines(bytes: Uint8Array): Promise<string[]> {
  const source = Buffer.from(bytes.includes(0) ? await decode(bytes) : bytes).toString('latin1');
  const lines: string[][] = [];
  let isSoftBreak = false;
  for (const line of source.split(/\r*\n|\r/)) {
    const last = lines.at(-1);
    const continues: boolean = last !== undefined && (isSoftBreak || /^[ \t]|^[\w+/=]{60,}$/.test(line));
    const parts: string[] = continues && last ? last : [];
    if (!continues) lines.push(parts);
    const part: string = continues && !isSoftBreak ? line.replace(/^[ \t]/, '') : line;
    isSoftBreak = part.endsWith('=') && /^[^:]*QUOTED-PRINTABLE/i.test(parts[0] ?? part);
    parts.push(isSoftBreak ? part.slice(0, -1) : part);
  }
  const text = await decode(Buffer.from(lines.map((parts) => parts.join('')).join('\n'), 'latin1'));
  return text.split('\n').flatMap((line) => line.trimEnd() || []);
}

/** The library knows neither the bare parameters nor the quoted-printable text that phones and Outlook still write. */
async function modernLine(line: string): Promise<string | undefined> {
  const [, name, parameters, value] = CONTENT_LINE.exec(line) ?? [];
  if (!name) return undefined;
  const named = parameters.replace(/"[^"]*"|;([^;=]+)(?=;|$)/g, (all, bare?: string) =>
    bare ? `;TYPE=${bare}` : all,
  );
  if (!/QUOTED-PRINTABLE/i.test(parameters)) return `${name}${named}:${value}`;
  const escaped = Buffer.from(value).toString('latin1');
  const bytes = Buffer.from(
    escaped.replace(/=([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    'latin1',
  );
  const { legacyHookDecode, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  const charset = normalizeEncoding(/CHARSET=([\w-]+)/i.exec(parameters)?.[1] ?? '');
  const text = charset ? legacyHookDecode(bytes, charset) : await decode(bytes);
  return `${name}${named.replace(/;\w+=QUOTED-PRINTABLE/i, '')}:${text.replace(/\r\n?|\n/g, '\\n')}`;
}
