import { followsAtSign, GAP_JOINED, gapBefore, hasCapital, wordOf } from '../text/tokens';
import type { NameSpans } from './name-spans';

const MAX_WORDS = 3;

/** Visits the `ines.harrow` of a mail address in lower case. One with capitals is a run like any other. */
export function forEachAddressee(
  spans: NameSpans,
  start: number,
  limit: number,
  visit: (start: number, end: number) => void,
): void {
  const { tokens, words } = spans.corpus;
  const isNamePart = (token: number): boolean =>
    /^[a-z]{2,}$/.test(words[wordOf(token)]) && !spans.kinds.has(token);
  for (let end = start + 2; end < limit; end++) {
    if (!followsAtSign(tokens[end])) continue;
    let first = end - 1;
    while (first > start && end - first <= MAX_WORDS && gapBefore(tokens[first]) === GAP_JOINED) first--;
    const local = tokens.subarray(first, end);
    if (local.length < 2 || local.length > MAX_WORDS || hasCapital(local[0])) continue;
    // "customer.service" is nobody.
    const isPersonal =
      isNamePart(local[0]) &&
      isNamePart(tokens[end - 1]) &&
      !local.every((token) => spans.kinds.isEveryday(token));
    if (isPersonal && !local.some((token) => wordOf(token) === wordOf(tokens[end]))) visit(first, end);
  }
}
