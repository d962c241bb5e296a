import type { Corpus } from '../corpus';
import { sharersOf } from '../search/neighbours';
import type { Postings } from '../search/postings';
import { columnsIn } from '../sparse-rows';
import { Tally } from '../tally';
import { readFigures, wordAt } from '../text/figures';
import { GAP_SENTENCE, gapBefore, wordOf } from '../text/tokens';
import { NEGATIONS, type Keyword } from '../text/wording';
import { isContent, type Claim } from './claims';
import { CHANGES } from './cue-words';
import { MIN_SHARED_WORDS } from './same-thing';
import { MAX_SENTENCES, type Sentence } from './sentences';

const LIKE_SENTENCE = { postings: 1200, minShare: 4500, limit: 48 };
const LIKE_TOLL = { postings: 3000, minShare: 3000, limit: 128 };
const POSTINGS_PER_CHANGE = 500;

/** Bits of a term's mark. */
const SHARED = 1;
const BEARS = 2;

function termsOf(keywords: Keyword[]): number[] {
  return keywords.filter(isContent).map(({ key }) => key as number);
}

/** Narrows a whole case to the few fragments that are worth reading against one sentence. */
export class Candidates {
  private readonly tally: Tally;
  private readonly marks: Uint8Array;
  private readonly negations: number[];
  /** By a figure's value, the fragments that say that it was "revised from" that. */
  private readonly corrections = new Map<Keyword['key'], number[]>();

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
  ) {
    this.tally = new Tally(corpus.fragments.count);
    this.marks = new Uint8Array(terms.keyCount);
    this.negations = this.termsOfWords(NEGATIONS);
    const changes = this.termsOfWords(CHANGES).flatMap((term) =>
      columnsIn(terms.holders(term).subarray(0, POSTINGS_PER_CHANGE)),
    );
    for (const fragment of new Set(changes)) this.noteCorrections(fragment);
  }

  against(
    { wording, claims, affirms }: Sentence,
    isDated: boolean,
    accepts: (fragment: number) => boolean,
  ): number[] {
    if (claims.length === 0 && !affirms) return [];
    const keywords = [...wording.values()];
    const names = keywords.filter(({ kind }) => kind === 'name');
    const found = new Set([
      ...this.alike(termsOf(keywords), termsOf(claims.flatMap(({ heads }) => heads)), accepts),
      ...claims.flatMap((claim) => this.corrections.get(claim.keyword.key) ?? []),
      ...claims.flatMap((claim) => this.otherTolls(claim, names, isDated)),
    ]);
    return [...found].filter(accepts);
  }

  /** Reports of a toll share little but the names, the fate of those counted, and a figure that one corrects. */
  private otherTolls({ heads, fates, replaces }: Claim, names: Keyword[], isDated: boolean): number[] {
    if (!replaces && !(isDated && fates.length > 0)) return [];
    const corrected = replaces
      ? this.termsOfWords([wordAt(this.corpus, replaces.at), String(replaces.key)])
      : [];
    return sharersOf(this.terms, [...termsOf([...heads, ...names]), ...corrected], LIKE_TOLL, this.tally);
  }

  private alike(terms: number[], heads: number[], accepts: (fragment: number) => boolean): number[] {
    if (terms.length < MIN_SHARED_WORDS) return [];
    const bearing = [...heads, ...this.negations];
    for (const term of terms) this.marks[term] = SHARED;
    for (const term of bearing) this.marks[term] |= BEARS;
    const found = sharersOf(this.terms, terms, LIKE_SENTENCE, this.tally).filter(
      (each) => accepts(each) && this.mayDispute(each),
    );
    for (const term of [...terms, ...bearing]) this.marks[term] = 0;
    return found;
  }

  /** Whether one of its sentences shares enough marked terms, and holds a negation or the head of a claim. */
  private mayDispute(fragment: number): boolean {
    const { tokens, termOfWord } = this.corpus;
    let sentences = 0;
    let shared = 0;
    let bears = 0;
    for (let at = this.corpus.bodyStart(fragment), end = this.corpus.bodyEnd(fragment); at < end; at++) {
      if (gapBefore(tokens[at]) === GAP_SENTENCE) {
        if (sentences++ === MAX_SENTENCES) break;
        shared = bears = 0;
      }
      const term = termOfWord[wordOf(tokens[at])];
      const mark = term < 0 ? 0 : this.marks[term];
      shared += mark & SHARED;
      bears |= mark & BEARS;
      if (bears !== 0 && shared >= MIN_SHARED_WORDS) return true;
    }
    return false;
  }

  private noteCorrections(fragment: number): void {
    const { corpus } = this;
    const end = corpus.bodyEnd(fragment);
    for (let at = corpus.bodyStart(fragment); at < end - 2; at++) {
      if (wordAt(corpus, at + 1) !== 'from' || !CHANGES.has(wordAt(corpus, at))) continue;
      const [figure] = readFigures(corpus, at + 2, corpus.nextGap(at, end, GAP_SENTENCE));
      if (figure)
        this.corrections.set(figure.value, [...(this.corrections.get(figure.value) ?? []), fragment]);
    }
  }

  private termsOfWords(words: Iterable<string>): number[] {
    return [...words].map((word) => this.corpus.termOf(word)).filter((term) => term >= 0);
  }
}
