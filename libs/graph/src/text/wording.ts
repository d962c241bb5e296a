import { NO_TERM, type Corpus } from '../corpus';
import { ONE } from '../fixed-point';
import type { Postings } from '../search/postings';
import { CONTEXT, ZONES } from '../segment/segment';
import { readFigures, type Figure } from './figures';
import { GAP_SENTENCE, gapBefore, hasCapital, wordOf } from './tokens';
import { wordSet } from './word-list';

/** English only. The tokenizer cuts "didn't" at its apostrophe. */
const NEGATIONS = wordSet(
  `no not never nobody none nothing neither cannot deny denies denied denying
  didn doesn don isn wasn aren weren hasn haven hadn couldn wouldn`,
);

/** Garbling invents rare words, and they must not outweigh all that two texts share. */
const MAX_WEIGHT = 7 * ONE;
/** In a case of a few fragments, any word that two of them share looks common. */
const MIN_WEIGHT = 2 * ONE;
/** A capital at the start of a sentence marks a name only on a word as rare as this. */
const RARE_FREQUENCY = 3;
const OPENING_WORDS = 3;

export type KeywordKind = 'plain' | 'name' | 'negation' | 'figure';

export interface Keyword {
  /** A term's number, or a figure's value. */
  key: number | string;
  kind: KeywordKind;
  weight: number;
  /** Its token. */
  at: number;
  isRare: boolean;
  figure: Figure | undefined;
}

/** A fragment's keywords in order, for comparing what it says with what another does. */
export function readKeywords(corpus: Corpus, terms: Postings, fragment: number): Keyword[] {
  const { tokens, termOfWord, words } = corpus;
  const end = corpus.bodyEnd(fragment);
  const figures = readFigures(corpus, corpus.bodyStart(fragment), end).reverse();
  const keywords: Keyword[] = [];
  for (let at = corpus.bodyStart(fragment); at < end; at++) {
    const token = tokens[at];
    const term = termOfWord[wordOf(token)];
    if (figures.at(-1)?.start === at) {
      const figure = figures.pop()!;
      keywords.push({ key: figure.value, kind: 'figure', weight: MAX_WEIGHT, at, isRare: false, figure });
      at = figure.end - 1;
    } else if (term !== NO_TERM) {
      const isRare = terms.frequency(term) <= RARE_FREQUENCY;
      const isName = hasCapital(token) && (isRare || gapBefore(token) !== GAP_SENTENCE);
      const kind = isName ? 'name' : NEGATIONS.has(words[wordOf(token)]) ? 'negation' : 'plain';
      keywords.push({
        key: term,
        kind,
        weight: Math.max(MIN_WEIGHT, Math.min(MAX_WEIGHT, terms.rarity(term))),
        at,
        isRare,
        figure: undefined,
      });
    }
  }
  return keywords;
}

/** Distinct keywords by key, in the order of their first use. */
export type Wording = Map<Keyword['key'], Keyword>;

/** Roughly, with its keywords. */
export function wordingBytes(wording: Wording): number {
  return 200 + 120 * wording.size;
}

export function wordingOf(keywords: readonly Keyword[]): Wording {
  const wording: Wording = new Map();
  for (const keyword of keywords) if (!wording.has(keyword.key)) wording.set(keyword.key, keyword);
  return wording;
}

/** Without the outlet and the date, which often head a text and are no part of what it says. */
export function withoutByline(corpus: Corpus, fragment: number, keywords: Keyword[]): Keyword[] {
  const context = corpus.tokens.subarray(
    corpus.zoneStart(fragment, CONTEXT),
    corpus.zoneStart(fragment, ZONES),
  );
  const outlet = new Set<Keyword['key']>(Array.from(context, (token) => corpus.termOfWord[wordOf(token)]));
  const day = corpus.fragments.passage(fragment).date?.slice(0, 10);
  const parts = day?.split('-').map(Number) ?? [];
  const isOwnDate = ({ kind, value }: Figure): boolean =>
    kind === 'date' ? value === day : (kind === 'year' || kind === 'day') && parts.includes(Number(value));
  return keywords.filter(({ key, figure }) => (figure ? !isOwnDate(figure) : !outlet.has(key)));
}

/** Each opens with a rare name that the other never uses, as two entries of one register do. */
export function haveOwnSubjects(one: Wording, other: Wording): boolean {
  const opensAlone = (own: Wording, rest: Wording): boolean => {
    let position = 0;
    for (const { kind, isRare, key } of own.values()) {
      if (position++ === OPENING_WORDS) break;
      if (kind === 'name' && isRare && !rest.has(key)) return true;
    }
    return false;
  };
  return opensAlone(one, other) && opensAlone(other, one);
}

/** The rows of a table are all built alike, and each is an event of its own. */
export function isTableRow(corpus: Corpus, fragment: number): boolean {
  const { locator, key } = corpus.fragments.passage(fragment);
  return locator.row !== undefined && key === undefined;
}
