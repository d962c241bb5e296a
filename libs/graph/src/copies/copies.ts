import { BoundedCache } from '../bounded-cache';
import { compareText } from '../canonical-json';
import type { Corpus } from '../corpus';
import { sharersOf } from '../search/neighbours';
import type { Postings } from '../search/postings';
import { columnsOf } from '../sparse-rows';
import { Tally } from '../tally';
import { isTableRow, readKeywords, withoutByline, wordingOf, type Wording } from '../text/wording';
import { copyLikeness, stillResembles } from './likeness';

/** Two people can write the same short sentence without one copying the other. */
const MIN_KEYWORDS = 8;
const REACH = { postings: 600, minShare: 3500, limit: 32 };
const MAX_COPIES_LISTED = 200;
const CACHED_WORDINGS = 5000;
const UNKNOWN = -1;

interface Matches {
  fragments: number[];
  /** The sum of their likenesses. A garbled copy is less like the others than their source is. */
  centrality: number;
}
const NO_MATCHES: Matches = { fragments: [], centrality: 0 };

/** Finds passages that repeat another, word for word or rewritten. Each is looked at when first asked for. */
export class Copies {
  private readonly originals: Int32Array;
  private readonly matches: (Matches | undefined)[];
  private readonly tally: Tally;
  private readonly wordings = new BoundedCache<Wording>(CACHED_WORDINGS);

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
  ) {
    const { count } = corpus.fragments;
    this.originals = new Int32Array(count).fill(UNKNOWN);
    this.matches = new Array<Matches | undefined>(count);
    this.tally = new Tally(count);
  }

  /** The earliest telling of the same passage; the fragment itself where it copies nothing. */
  originalOf(fragment: number): number {
    if (this.originals[fragment] === UNKNOWN) {
      const originals = this.matchesOf(fragment)
        .fragments.filter((match) => this.compare(match, fragment) < 0)
        .map((match) => this.originalOf(match))
        .filter((original) => stillResembles(this.wording(fragment), this.wording(original)));
      this.originals[fragment] = originals.sort((left, right) => this.compare(left, right))[0] ?? fragment;
    }
    return this.originals[fragment];
  }

  /** The fragments that speak with one voice with this one, itself among them. The original is first. */
  voiceOf(fragment: number): number[] {
    const original = this.originalOf(fragment);
    const voice = new Set([original, fragment]);
    for (const member of voice) {
      for (const match of this.matchesOf(member).fragments) {
        if (voice.size < MAX_COPIES_LISTED && this.originalOf(match) === original) voice.add(match);
      }
    }
    return [...voice].sort((left, right) => this.compare(left, right));
  }

  /** Earliest first and undated last. On one date, the likeliest source is first. */
  private compare(left: number, right: number): number {
    const dateOf = (fragment: number): string => this.corpus.fragments.passage(fragment).date ?? 'undated';
    return (
      compareText(dateOf(left), dateOf(right)) ||
      this.matchesOf(right).centrality - this.matchesOf(left).centrality ||
      left - right
    );
  }

  private matchesOf(fragment: number): Matches {
    return (this.matches[fragment] ??= this.search(fragment));
  }

  private search(fragment: number): Matches {
    const { terms } = this;
    if (!this.canBeCopy(fragment)) return NO_MATCHES;
    const candidates = sharersOf(terms, columnsOf(terms.byFragment, fragment), REACH, this.tally).filter(
      (other) => other !== fragment && this.canBeCopy(other),
    );
    const wording = candidates.length > 0 ? this.wording(fragment) : undefined;
    if (!wording || wording.size < MIN_KEYWORDS) return NO_MATCHES;
    const matches: Matches = { fragments: [], centrality: 0 };
    for (const other of candidates) {
      const likeness = copyLikeness(wording, this.wording(other));
      if (likeness > 0) matches.fragments.push(other);
      matches.centrality += likeness;
    }
    return matches.centrality > 0 ? matches : NO_MATCHES;
  }

  private wording(fragment: number): Wording {
    const { corpus, terms } = this;
    return this.wordings.get(fragment, () =>
      wordingOf(withoutByline(corpus, fragment, readKeywords(corpus, terms, fragment))),
    );
  }

  private canBeCopy(fragment: number): boolean {
    const { corpus } = this;
    return (
      corpus.bodyEnd(fragment) - corpus.bodyStart(fragment) >= MIN_KEYWORDS && !isTableRow(corpus, fragment)
    );
  }
}
