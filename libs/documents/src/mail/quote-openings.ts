import { findDate, type WrittenDate } from '../conversation/written-date';
import { writtenPeople, writtenPerson, type Correspondent } from './correspondents';
import { headerOf, type HeaderField } from './header-names';

/** A line of a body, without its `>` marks and with single spaces. */
export interface Line {
  start: number;
  depth: number;
  text: string;
}

/** The lines that introduce an earlier message: from `first` up to, and without, `end`. */
export interface Opening {
  first: number;
  end: number;
  /** A `memo` is a bare block of headers, which the sender may also have typed. */
  kind: 'marked' | 'attribution' | 'memo';
  author?: Correspondent;
  date?: WrittenDate;
  recipients?: Correspondent[];
  subject?: string;
}

const MAX_OPENING_CHARS = 300;
const MAX_WRAPPED_LINES = 3;
const MAX_HEADER_LINES = 500;
const MAX_BLANK_LINES = 8;
const MAX_NAME_WORDS = 8;

const EARLIER_MESSAGE =
  'original (?:message|appointment)|forwarded message|forwarded by |ursprüngliche nachricht|original-nachricht|' +
  "weitergeleitete nachricht|weitergeleitet von |message d['’]origine|message original|message transféré|" +
  'mensaje original|mensaje reenviado|messaggio originale|messaggio inoltrato|mensagem original|' +
  'mensagem encaminhada|oorspronkelijk bericht|doorgestuurd bericht|исходное сообщение|пересылаемое сообщение';
const MARKER = new RegExp(
  `^(?:[-_=]{2,80} ?(?:${EARLIER_MESSAGE})|(?:begin forwarded message|anfang der weitergeleiteten nachricht|` +
    'début du message (?:transféré|réexpédié)|inicio del mensaje reenviado) ?:$)',
  'i',
);
const WROTE =
  /(?:^| )(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|escreveu|schreef|skrev|napisał(?:\(a\)|a)?|писал(?:\(а\)|а)?|пишет)(?= |:)/;
const ON = /^(?:-+ )?(?:On|At|Am|Le|El|Il|Em|Op|Den|W dniu|In a message dated) /;
const NOTES_REMARK = /^(Sent by:|Please respond to)/i;
export const GROUPWISE = /^>>> (.{1,200}) >>>$/;

/** Reads the opening that the line at `index` is part of. It may reach back as far as `floor`. */
export function openingAt(lines: Line[], index: number, floor: number): Opening | undefined {
  if (!lines[index].text) return undefined;
  return afterMarker(lines, index) ?? headerBlock(lines, index, floor) ?? attribution(lines, index);
}

export function nextWritten(lines: Line[], from: number): number {
  let index = from;
  while (index < from + MAX_BLANK_LINES && lines[index]?.text === '') index++;
  return index;
}

function joined(lines: Line[], first: number, end: number): string {
  return lines
    .slice(first, end)
    .flatMap(({ text }) => text.slice(0, MAX_OPENING_CHARS) || [])
    .join(' ');
}

/** "Forwarded by" names the one who passed a message on. Its author is in the headers below, if anywhere. */
function afterMarker(lines: Line[], first: number): Opening | undefined {
  if (!MARKER.test(lines[first].text)) return undefined;
  const closing = lines.slice(first, first + MAX_WRAPPED_LINES).findIndex(({ text }) => /[-_=:]$/.test(text));
  const end = first + Math.max(closing, 0) + 1;
  for (let index = end, count = 0; count < 2 * MAX_WRAPPED_LINES; index++, count++) {
    index = nextWritten(lines, index);
    if (index >= lines.length || MARKER.test(lines[index].text)) break;
    const block = headerBlock(lines, index, end);
    if (block && count - countWritten(lines, block.first, index) <= 1)
      return { ...block, first, kind: 'marked' };
  }
  return { first, end, kind: 'marked' };
}

function countWritten(lines: Line[], first: number, end: number): number {
  return lines.slice(first, end).filter(({ text }) => text).length;
}

function headerBlock(lines: Line[], first: number, floor: number): Opening | undefined {
  if (NOTES_REMARK.test(lines[first].text)) return undefined;
  if (!headerOf(lines[first].text)) return runOnHeaders(lines, first);
  const { values, end } = readHeaders(lines, first);
  const { from, date, to, cc, subject } = values;
  if (to === undefined && (from === undefined || date === undefined)) return undefined;
  const sender = from === undefined ? senderAbove(lines, first, floor) : { first, ...nameAndDate(from) };
  const written = findDate(date ?? '') ?? sender?.date;
  const signs = [sender, written, to, cc, subject].filter((sign) => sign !== undefined).length;
  // A journey and a period have a "From", a "To" and a "Date" too.
  if (signs < 3 || (subject === undefined && cc === undefined && !/@/.test(`${from}${to}`))) return undefined;
  return {
    first: sender?.first ?? first,
    end,
    kind: from === undefined || written?.hasClock ? 'marked' : 'memo',
    author: sender?.author,
    date: written,
    recipients: [to, cc].flatMap((list) => writtenPeople(list?.replace(/\(bcc:|\)$/g, '').trim() ?? '')),
    subject,
  };
}

/** A header may be wrapped with no indent, and blank lines may stand between headers. */
function readHeaders(
  lines: Line[],
  first: number,
): { values: Partial<Record<HeaderField, string>>; end: number } {
  const values: Partial<Record<HeaderField, string>> = {};
  let field: HeaderField = 'other';
  let end = first;
  for (let index = first; index < Math.min(lines.length, first + MAX_HEADER_LINES); index++) {
    const { text } = lines[index];
    const header = headerOf(text);
    if (header) {
      if (values[header.field] !== undefined && header.field !== 'other' && header.field !== 'cc') break;
      // What follows the subject and a blank line is the body, even if it is a memo.
      if (values.subject !== undefined && !lines[index - 1].text && (values.to ?? values.date)) break;
      field = header.field;
      values[field] = values[field] ? `${values[field]}, ${header.value}` : header.value;
      end = index + 1;
    } else if (text) {
      if (!lines[index - 1].text || MARKER.test(text)) break;
      if (field === 'subject' && lines[index - 1].text.length < 65) break;
      values[field] += ` ${text}`;
      if (field === 'subject') end = index + 1;
    }
  }
  return { values, end };
}

/** Lotus Notes writes the sender and the time above "To:", with no labels. */
function senderAbove(
  lines: Line[],
  header: number,
  floor: number,
): Pick<Opening, 'first' | 'author' | 'date'> | undefined {
  const above: number[] = [];
  for (let index = header - 1; index >= Math.max(floor, header - 2 * MAX_BLANK_LINES); index--) {
    const { text } = lines[index];
    if (text && !NOTES_REMARK.test(text)) above.push(index);
  }
  let dated: Pick<Opening, 'first' | 'date'> | undefined;
  for (let count = 1; count <= Math.min(above.length, MAX_WRAPPED_LINES); count++) {
    const text = above
      .slice(0, count)
      .reverse()
      .map((index) => lines[index].text.slice(0, MAX_OPENING_CHARS))
      .join(' ');
    const { author, date } = nameAndDate(text);
    if (!date?.hasClock || text.length - date.end > 10) continue;
    const first = above[count - 1];
    const isNamed = author && (author.address || (author.name ?? '').split(' ').length <= MAX_NAME_WORDS);
    if (isNamed && !/[-:!?]$/.test(author.name ?? '')) return { first, author, date };
    dated ??= { first, date };
  }
  return dated;
}

/** Notes' headers on one line: "Ida Holm/Acme 03/07/2001 03:06 PM To: Per Ness cc: Subject: Pier". */
function runOnHeaders(lines: Line[], first: number): Opening | undefined {
  if (!/\d:\d\d.{0,8} To: /.test(lines[first].text)) return undefined;
  const match = /^(.{1,150}?) To: (.*?) cc: (?:(.*?) ?Subject:)?/.exec(joined(lines, first, first + 6));
  const sender = nameAndDate(match?.[1] ?? '');
  if (!match || !sender.date) return undefined;
  const recipients = [match[2], match[3] ?? ''].flatMap(writtenPeople);
  return { first, end: first + 1, kind: 'marked', ...sender, recipients };
}

function nameAndDate(text: string): Pick<Opening, 'author' | 'date'> {
  const date = findDate(text.slice(0, MAX_OPENING_CHARS));
  const author = writtenPerson(text.slice(0, date?.start).replace(/^From: |(?:^| )on $/g, ''));
  return { author: author.name || author.address ? author : undefined, date };
}

/** "On 3 May 2024, at 10:15, Ida Holm wrote:", in its many spellings. */
function attribution(lines: Line[], first: number): Opening | undefined {
  const { text, depth } = lines[first];
  const groupwise = nameAndDate(GROUPWISE.exec(text)?.[1] ?? '');
  if (groupwise.date) return { first, end: first + 1, kind: 'marked', ...groupwise };
  const wraps = ON.test(text) && !text.endsWith(':') && !ON.test(lines[first + 1]?.text ?? '');
  const end = first + (wraps ? 2 : 1);
  if (!lines[end - 1]?.text.endsWith(':')) return undefined;
  const whole = joined(lines, first, end);
  const verb = WROTE.exec(whole);
  if (!verb) return undefined;
  const [before, after] = [whole.slice(0, verb.index), whole.slice(verb.index + verb[0].length, -1).trim()];
  const date = findDate(whole);
  const name = date && date.start < verb.index ? after || before.slice(date.end) : before;
  const author = writtenPerson(name.replace(/^[ ,]*(?:\([A-Z]{3,4}\)|\p{L}+ \p{L}+ Time)?,? ?/u, ''));
  // "On 3 May 2024 the auditor wrote:" is a sentence, unless marked lines follow it.
  const isMarked = (lines[nextWritten(lines, end)]?.depth ?? 0) > depth;
  if (!isMarked && !(date && (date.hasClock || author.address))) return undefined;
  const isName =
    author.address ||
    (/^\P{Ll}/u.test(author.name ?? '') && !/^(I|We|You|He|She|They)$|^(On|As) /.test(author.name ?? ''));
  return { first, end, kind: 'attribution', author: isName ? author : undefined, date };
}
