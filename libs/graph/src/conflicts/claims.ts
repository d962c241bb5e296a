import type { Corpus } from '../corpus';
import { wordAt } from '../text/figures';
import { GAP_JOINED, gapBefore, hasCapital } from '../text/tokens';
import type { Keyword } from '../text/wording';
import { BEFORE_A_DATE, BETWEEN_LIMITS, CHANGES, PEOPLE } from './cue-words';

/** A figure or a negation in a sentence, which another sentence may dispute. */
export interface Claim {
  keyword: Keyword;
  /** What is counted, dated or denied: the nearest ordinary words of its clause, the nearest first. */
  heads: Keyword[];
  /** The keywords on either side. */
  around: Keyword[];
  /** The first head is a word such as "people", which any count of persons might use. */
  countsPeople: boolean;
  /** What is said of those counted: the "missing" of "ten people are missing". */
  fates: Keyword[];
  /** The "fourteen" of "revised from fourteen to ten". */
  replaces: Keyword | undefined;
}

const HEAD_WORDS = 3;
const AROUND_WORDS = 6;

export function isContent({ kind }: Keyword): boolean {
  return kind === 'plain' || kind === 'name';
}

export function readClaims(corpus: Corpus, clauses: Keyword[][], isHedged: boolean): Claim[] {
  const keywords = clauses.flat();
  const claims: Claim[] = [];
  let position = 0;
  for (const clause of clauses) {
    for (let index = 0; index < clause.length; index++, position++) {
      const keyword = clause[index];
      const isClaim =
        keyword.kind === 'negation'
          ? !isHedged && !/^(only|just|about)$/.test(wordAt(corpus, keyword.at + 1))
          : isStatedFigure(corpus, clause, index);
      const heads = isClaim ? headsOf(clause, index) : [];
      if (heads.length === 0) continue;
      claims.push({
        keyword,
        heads,
        around: keywords
          .slice(Math.max(0, position - AROUND_WORDS), position + 1 + AROUND_WORDS)
          .filter(isContent),
        countsPeople: PEOPLE.has(wordAt(corpus, heads[0].at)),
        fates: heads
          .slice(1)
          .filter(({ at }) => at > keyword.at && /(ed|ing|dead|hurt)$/.test(wordAt(corpus, at))),
        replaces: replacedBy(corpus, clause, index),
      });
    }
  }
  return claims;
}

/** Leaves out the numbers of "COVID-19", "Highway 5" and "three of the crew", and a date that is only a stamp. */
function isStatedFigure(corpus: Corpus, clause: Keyword[], index: number): boolean {
  const { figure, at } = clause[index];
  if (!figure || figure.kind === 'code' || gapBefore(corpus.tokens[at]) === GAP_JOINED) return false;
  if (figure.kind === 'number') {
    const endsName = clause[index - 1]?.at === at - 1 && hasCapital(corpus.tokens[at - 1]);
    if (endsName || (isInRange(corpus, clause, index) && !replacedBy(corpus, clause, index))) return false;
    return wordAt(corpus, figure.end) !== 'of' && !/^\d+[a-z]/.test(wordAt(corpus, at));
  }
  let first = index;
  while (clause[first - 1]?.figure) first--;
  return BEFORE_A_DATE.has(wordAt(corpus, clause[first].at - 1));
}

/** "Seven or eight" gives no one figure to differ from. */
function isInRange(corpus: Corpus, clause: Keyword[], index: number): boolean {
  const areLimits = (lower?: Keyword, upper?: Keyword): boolean =>
    lower?.figure?.kind === 'number' &&
    upper?.figure?.kind === 'number' &&
    upper.at === lower.figure.end + 1 &&
    BETWEEN_LIMITS.has(wordAt(corpus, lower.figure.end));
  return areLimits(clause[index - 1], clause[index]) || areLimits(clause[index], clause[index + 1]);
}

/** A count and a denial come before what they are about: "ten people missing". A date comes after it. */
function headsOf(clause: Keyword[], index: number): Keyword[] {
  const { figure } = clause[index];
  const after = clause.slice(index + 1, index + 2 + HEAD_WORDS);
  if (!figure) return after.filter(isContent);
  const plain = (keywords: Keyword[]): Keyword[] =>
    keywords.filter(({ kind }) => kind === 'plain').slice(0, HEAD_WORDS);
  const before = plain(clause.slice(Math.max(0, index - 1 - HEAD_WORDS), index).reverse());
  return figure.kind === 'number' && plain(after).length > 0 ? plain(after) : before;
}

function replacedBy(corpus: Corpus, clause: Keyword[], index: number): Claim['replaces'] {
  const [verb, earlier] = [clause[index - 2], clause[index - 1]];
  const isChange = verb && earlier.figure && CHANGES.has(wordAt(corpus, verb.at));
  return isChange && wordAt(corpus, clause[index].at - 1) === 'to' ? earlier : undefined;
}
