import type { Corpus } from '../corpus';
import { BODY, CONTEXT, HEADING } from '../segment/segment';
import { PRONOUNS } from '../text/stop-words';
import { GAP_PAUSE, GAP_SENTENCE, gapBefore, hasCapital, wordOf } from '../text/tokens';
import { MAX_NAME_WORDS, type NameSpans } from './name-spans';
import { ROLES } from './roles';

type Visit = (start: number, end: number, role: number) => void;

/** Infers what a fragment is about: its heading, and the name that it opens with. */
export function forEachSubject(corpus: Corpus, spans: NameSpans, fragment: number, visit: Visit): void {
  const { tokens } = corpus;
  const text = corpus.zoneStart(fragment, BODY);
  const start = corpus.zoneStart(fragment, HEADING);
  const end = corpus.zoneStart(fragment, CONTEXT);
  const body = headingLineEnd(corpus, text, end);
  visitHeading(tokens, start, text, visit);
  visitHeading(tokens, text, body, visit);
  if (body < end)
    visitOpening(corpus, spans, body, nextGap(tokens, body, end, GAP_SENTENCE), body > start, visit);
}

function visitHeading(tokens: Int32Array, start: number, end: number, visit: Visit): void {
  if (start === end) return;
  const clause = nextGap(tokens, start, end, GAP_PAUSE);
  if (end - start <= MAX_NAME_WORDS) visit(start, end, ROLES.heading);
  if (clause < end && clause - start <= MAX_NAME_WORDS) visit(start, clause, ROLES.opening);
}

/** Evidence seldom has a title, but a short first line of mostly capitalised words serves as one. */
function headingLineEnd(corpus: Corpus, start: number, limit: number): number {
  const { tokens } = corpus;
  const end = nextGap(tokens, start, limit, GAP_SENTENCE);
  if (end === limit || end - start > MAX_NAME_WORDS) return start;
  const clause = nextGap(tokens, start, end, GAP_PAUSE);
  let lowerCaseWords = 0;
  for (let at = start; at < clause; at++) {
    if (!hasCapital(tokens[at]) && !corpus.isStopWord(tokens[at])) lowerCaseWords++;
  }
  return lowerCaseWords <= 1 || clause - start <= 4 ? end : start;
}

function visitOpening(
  corpus: Corpus,
  spans: NameSpans,
  start: number,
  limit: number,
  hasHeading: boolean,
  visit: Visit,
): void {
  const { tokens } = corpus;
  if (!hasCapital(tokens[start]) && !corpus.isStopWord(tokens[start])) {
    let end = start + 1;
    while (end < limit && !corpus.isStopWord(tokens[end]) && gapBefore(tokens[end]) < GAP_PAUSE) end++;
    if (!hasHeading && end - start <= 4) visit(start, end, ROLES.early);
    return;
  }
  if (PRONOUNS.has(corpus.words[wordOf(tokens[start])])) return;
  const reach = Math.min(limit, start + (hasHeading ? 2 : MAX_NAME_WORDS));
  for (let at = start; at < reach; at++) {
    if (!hasCapital(tokens[at]) || corpus.isStopWord(tokens[at])) continue;
    const end = spans.runEnd(at, limit);
    if (end - at === 1 && at === start && !spans.isProper(tokens[at])) continue;
    return visit(at, end, hasHeading ? ROLES.aside : at - start <= 1 ? ROLES.opening : ROLES.early);
  }
}

function nextGap(tokens: Int32Array, start: number, limit: number, gap: number): number {
  let at = start + 1;
  while (at < limit && gapBefore(tokens[at]) < gap) at++;
  return Math.min(at, limit);
}
