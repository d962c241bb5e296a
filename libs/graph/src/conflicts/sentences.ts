import type { Corpus } from '../corpus';
import type { Postings } from '../search/postings';
import { wordAt } from '../text/figures';
import { GAP_PAUSE, GAP_SENTENCE, gapBefore, hasCapital } from '../text/tokens';
import { readKeywords, withoutByline, wordingOf, type Keyword, type Wording } from '../text/wording';
import { readClaims, type Claim } from './claims';
import { HEDGES, REPORTING, THIRD_PERSON, UNITS } from './cue-words';

export interface Sentence {
  wording: Wording;
  /** It has no negation, doubt or condition, so it can be said to affirm what it holds. */
  affirms: boolean;
  /** It says "it" or "she", so what it is about is named elsewhere. */
  refersBack: boolean;
  claims: Claim[];
}

/** A fragment, read for what it states. */
export interface Statements {
  wording: Wording;
  /** Days since 1970; NaN where it is undated. */
  day: number;
  sentences: Sentence[];
}

/** A record as long as a whole article is read only this far, which bounds the work for one fragment. */
export const MAX_SENTENCES = 24;
const DAY_MS = 86_400_000;
const MIN_REPORTED_WORDS = 3;

export function readStatements(corpus: Corpus, terms: Postings, fragment: number): Statements {
  const keywords = readKeywords(corpus, terms, fragment);
  return {
    wording: wordingOf(withoutByline(corpus, fragment, keywords)),
    day: new Date(corpus.fragments.passage(fragment).date?.slice(0, 10) ?? NaN).getTime() / DAY_MS,
    sentences: splitAt(corpus, keywords, GAP_SENTENCE)
      .slice(0, MAX_SENTENCES)
      .map((each) => toSentence(corpus, each)),
  };
}

function splitAt({ tokens }: Corpus, keywords: Keyword[], gap: number): Keyword[][] {
  const parts: Keyword[][] = [];
  keywords.forEach((keyword, index) => {
    const previous = keywords[index - 1];
    let at = previous ? (previous.figure?.end ?? previous.at + 1) : keyword.at;
    while (at <= keyword.at && gapBefore(tokens[at]) < gap) at++;
    if (!previous || at <= keyword.at) parts.push([]);
    parts.at(-1)!.push(keyword);
  });
  return parts;
}

function toSentence(corpus: Corpus, all: Keyword[]): Sentence {
  let start = all[0].at;
  while (start > 0 && gapBefore(corpus.tokens[start]) !== GAP_SENTENCE) start--;
  const words: string[] = [];
  for (let at = start; at <= all.at(-1)!.at; at++) words.push(wordAt(corpus, at));
  const isHedged = words.some((word) => HEDGES.has(word));
  const keywords = withoutSpeaker(corpus, all).filter(({ at }) => !UNITS.has(wordAt(corpus, at)));
  return {
    wording: wordingOf(keywords),
    affirms: !isHedged && !words.includes('any') && all.every(({ kind }) => kind !== 'negation'),
    refersBack: words.some((word) => THIRD_PERSON.has(word)),
    claims: readClaims(corpus, splitAt(corpus, keywords, GAP_PAUSE), isHedged),
  };
}

/** Two witnesses have different names and may still speak of one thing. Drops "Ann Lee said" and "Ann Lee:". */
function withoutSpeaker(corpus: Corpus, keywords: Keyword[]): Keyword[] {
  const verb = keywords.findIndex(({ at }) => REPORTING.has(wordAt(corpus, at)));
  const [opening] = splitAt(corpus, keywords, GAP_PAUSE);
  const isLabel =
    opening.every(({ at }) => hasCapital(corpus.tokens[at])) &&
    hasCapital(corpus.tokens[opening.at(-1)!.at + 1]);
  const rest = keywords.slice(verb >= 0 ? verb + 1 : isLabel ? opening.length : 0);
  return rest.length >= MIN_REPORTED_WORDS ? rest : keywords;
}
