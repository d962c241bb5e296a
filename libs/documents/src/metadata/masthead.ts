import { label } from '../text/clean';
import type { Origin } from '../types';
import { parseDate } from './dates';

const MASTHEAD_CHARS = 2000;
const MASTHEAD_LINES = 8;
const MAX_LINE_CHARS = 160;
const MAX_OUTLET_WORDS = 6;

const LABELLED = /^(\p{L}+(?: on)?)\s*:\s*(.*)$/u;
const LABELS: [keyof Origin, RegExp][] = [
  ['date', /^(date|dated|published|published on|posted|posted on|sent|datum|fecha|дата)$/i],
  ['source', /^(source|outlet|publication|publisher|from|author|by|quelle|von|fuente|источник)$/i],
  ['title', /^(title|headline|subject|re|titel|betreff|titre|objet|título|asunto)$/i],
];
/** A short first line that is no sentence, with a blank line and more text after it. */
const LONE_FIRST_LINE = /^\s{0,100}\S[^\t\n]{0,100}(?<![.,;!?。\s])[ \t]{0,100}\n[ \t]*\n/;
const PERSON = /^\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+$/u;
const BYLINE = /^[Bb]y\s+(\p{Lu}\S*(?:\s+\p{Lu}\S*){1,3})$/u;

/**
 * Reads the date, outlet and title from the short lines that open an article, a memo or a report.
 * A line with no label is taken for an outlet only in the layout of a clipping: outlet, headline, date.
 */
export function readMasthead(text: string): Origin {
  const origin: Origin = {};
  const aboveDate: string[] = [];
  let author: string | undefined;
  const lines = openingLines(text);
  for (const [index, line] of lines.entries()) {
    const [, name = '', value] = LABELLED.exec(line) ?? [];
    const field = LABELS.find(([, pattern]) => pattern.test(name))?.[0];
    const date = parseDate(field === 'date' ? value : line);
    if (date) origin.date ??= date;
    else if (field && field !== 'date') origin[field] ??= label(value || lines[index + 1]);
    else if (BYLINE.test(line)) author ??= line.slice(3).trim();
    else if (!origin.date && !field && !/^\p{Ll}/u.test(name) && !parseDate(value ?? ''))
      aboveDate.push(line);
  }
  if (origin.date && !origin.source && !origin.title && aboveDate.length >= 2 && isOutlet(aboveDate[0])) {
    origin.source = aboveDate.shift();
  }
  // The author's name may stand above the headline.
  const headline =
    origin.source && aboveDate.length > 1 && PERSON.test(aboveDate[0]) && !PERSON.test(aboveDate[1])
      ? aboveDate[1]
      : aboveDate.at(0);
  if (origin.date && !origin.title && headline) origin.title = label(headline);
  if (author) origin.source ??= author;
  if (!origin.title && lines[0] === aboveDate[0] && LONE_FIRST_LINE.test(text) && /\p{L}/u.test(lines[0]))
    origin.title = label(lines[0]);
  return origin;
}

function openingLines(text: string): string[] {
  const lines = text
    .slice(0, MASTHEAD_CHARS)
    .split('\n')
    .map((line) =>
      line
        .replace(/^#+\s|\*\*/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter((line) => /[\p{L}\d]/u.test(line))
    .slice(0, MASTHEAD_LINES);
  const body = lines.findIndex((line) => line.length > MAX_LINE_CHARS);
  return body < 0 ? lines : lines.slice(0, body);
}

function isOutlet(line: string): boolean {
  return line.split(' ').length <= MAX_OUTLET_WORDS && !/[.,:;?]$/.test(line);
}
