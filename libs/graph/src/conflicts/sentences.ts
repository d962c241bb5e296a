import { NO_TERM, type Corpus } from '../corpus';
import type { Postings } from '../search/postings';
import { HEADING } from '../segment/segment';
import { wordAt } from '../text/figures';
import { GAP_PAUSE, GAP_SENTENCE, gapBefore, hasCapital, isAllCapitals, wordOf } from '../text/tokens';
import {
  readKeywords,
  withoutByline,
  wordingBytes,
  wordingOf,
  type Keyword,
  type Wording,
} from '../text/wording';
import { readClaims, type Claim } from './claims';
import { HEDGES, REPORTING, THIRD_PERSON, UNITS } from './cue-words';

export interface Sentence {
  wording: Wording;
  /** It has no negation, doubt or condition, so it can be said to affirm what it holds. */
  affirms: boolean;
  /** It says "it" or "she", so what it is about is named elsewhere. */
  refersBack: boolean;
  /** The names that it opens with. One further on is seldom its subject: "the film was released by Paramount". */
  subjects: Keyword[];
  claims: Claim[];
}

/** A fragment, read for what it states. */
export interface Statements {
  wording: Wording;
  /** The terms of its title. */
  title: number[];
  /** Days since 1970; NaN where it is undated. */
  day: number;
  sentences: Sentence[];
}

/** A record as long as a whole article is read only this far, which bounds the work for one fragment. */
export const MAX_SENTENCES = 24;
const DAY_MS = 86_400_000;
const MIN_REPORTED_WORDS = 3;
export const OPENING_WORDS = 3;
const MAX_ACRONYM_LETTERS = 4;

export function readStatements(corpus: Corpus, terms: Postings, fragment: number): Statements {
  const keywords = readKeywords(corpus, terms, fragment);
  return {
    wording: wordingOf(withoutByline(corpus, fragment, keywords)),
    title: titleTerms(corpus, fragment),
    day: new Date(corpus.fragments.passage(fragment).date?.slice(0, 10) ?? NaN).getTime() / DAY_MS,
    sentences: splitAt(corpus, keywords, GAP_SENTENCE)
      .slice(0, MAX_SENTENCES)
      .map((each) => toSentence(corpus, each)),
  };
}

/** Roughly. A sentence's lists and claims weigh about what its keywords would, which it shares with the whole. */
export function statementsBytes({ wording, sentences }: Statements): number {
  return sentences.reduce((sum, sentence) => sum + wordingBytes(sentence.wording), wordingBytes(wording));
}

function titleTerms(corpus: Corpus, fragment: number): number[] {
  const tokens = corpus.tokens.subarray(corpus.zoneStart(fragment, HEADING), corpus.bodyStart(fragment));
  return Array.from(tokens, (token) => corpus.termOfWord[wordOf(token)]).filter((term) => term !== NO_TERM);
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
    subjects: subjectsOf(corpus, keywords),
    claims: readClaims(corpus, splitAt(corpus, keywords, GAP_PAUSE), isHedged),
  };
}

/** A long word in capitals is a label, such as "RESULTS", and the capital after it only starts the sentence. */
function subjectsOf(corpus: Corpus, keywords: Keyword[]): Keyword[] {
  const isLabel = (at: number): boolean =>
    isAllCapitals(corpus.tokens[at]) && wordAt(corpus, at).length > MAX_ACRONYM_LETTERS;
  if (wordAt(corpus, keywords[0]?.at ?? -1) === 'according') return [];
  return keywords
    .slice(0, OPENING_WORDS)
    .filter(({ kind, at }, index) => kind === 'name' && !isLabel(at) && !(index > 0 && isLabel(at - 1)));
}

/** Two witnesses have different names and may still speak of one thing. Drops "Ann Lee said" and "Ann Lee:". */
function withoutSpeaker(corpus: Corpus, keywords: Keyword[]): Keyword[] {
  const verb = keywords.findIndex(
    ({ at }) => REPORTING.has(wordAt(corpus, at)) && !hasCapital(corpus.tokens[at]),
  );
  const [opening] = splitAt(corpus, keywords, GAP_PAUSE);
  const isLabel =
    opening.every(({ at }) => hasCapital(corpus.tokens[at])) &&
    hasCapital(corpus.tokens[opening.at(-1)!.at + 1]);
  const rest = keywords.slice(verb >= 0 ? verb + 1 : isLabel ? opening.length : 0);
  return rest.length >= MIN_REPORTED_WORDS ? rest : keywords;
}
