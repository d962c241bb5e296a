export interface Span {
  start: number;
  end: number;
}

/** About 150 words: short enough to read at a glance, long enough to hold a whole statement. */
export const MAX_PASSAGE_CHARS = 900;
/** A shorter paragraph is joined to the next, so that a dateline or a list item has its context. */
export const MIN_PASSAGE_CHARS = 200;

/** Places to cut, best first. A full stop counts only after a word too long to be "Mr." or an initial. */
const BREAKS = [
  /[.!?。！？؟।]["'”’»)\]]*[ \t]*\n/g,
  /(?:(?<=[\p{Ll}\p{Lo}\p{M}\d]{3}|[)\]%"”’])\.|[!?؟।])["'”’»)\]]*\s+(?!\p{Ll})|[。！？][”」』]*/gu,
  /\n/g,
  /[;:,]\s|[；，、،]/g,
  /\s/g,
];

export function trimmed(text: string, start: number, end: number): Span {
  const raw = text.slice(start, end);
  const first = start + raw.length - raw.trimStart().length;
  return { start: first, end: first + raw.trim().length };
}

/** Cuts a paragraph into pieces of readable size that, with the white space between them, make it up again. */
export function splitSpan(text: string, span: Span): Span[] {
  const pieces: Span[] = [];
  let { start } = span;
  while (span.end - start > MAX_PASSAGE_CHARS) {
    const room = Math.min(MAX_PASSAGE_CHARS, span.end - start - MIN_PASSAGE_CHARS);
    const cut = start + bestCut(text.slice(start, start + room + 1));
    pieces.push(trimmed(text, start, cut));
    start = cut;
  }
  pieces.push(trimmed(text, start, span.end));
  return pieces.filter((piece) => piece.end > piece.start);
}

function bestCut(window: string): number {
  for (const pattern of BREAKS) {
    let cut = 0;
    for (const match of window.matchAll(pattern)) cut = match.index + match[0].length;
    if (cut >= MIN_PASSAGE_CHARS) return cut;
  }
  return lastBoundary(window, 'word') || lastBoundary(window, 'grapheme') || wholeCodePoints(window);
}

/** The window's last word or character may go on beyond it, so the cut falls before that one. */
function lastBoundary(window: string, granularity: 'word' | 'grapheme'): number {
  const whole = window.slice(0, wholeCodePoints(window));
  return new Intl.Segmenter('en', { granularity }).segment(whole).containing(whole.length - 1)?.index ?? 0;
}

function wholeCodePoints(window: string): number {
  return /[\ud800-\udbff]$/.test(window) ? window.length - 1 : window.length;
}
