import { BoundedCache } from '../bounded-cache';
import type { Corpus } from '../corpus';
import { sharersOf } from '../search/neighbours';
import type { Postings } from '../search/postings';
import { Tally } from '../tally';
import { isTableRow, type Keyword } from '../text/wording';
import { isContent, type Claim } from './claims';
import { findDispute, type Dispute } from './disputes';
import { readStatements, type Statements } from './sentences';

export interface Conflict {
  /** The fragment that disagrees. */
  fragment: number;
  reason: string;
}

const LIKE_SENTENCE = { postings: 2000, minShare: 3500, limit: 32 };
const LIKE_TOLL = { postings: 3000, minShare: 3000, limit: 128 };
/** A record as long as a whole article is read only this far, which bounds the work for one fragment. */
const MAX_SENTENCES = 24;
const CACHED_FRAGMENTS = 5000;

/** Finds, with no model, passages that give another number or date for the same thing, or plainly deny it. */
export class Conflicts {
  private readonly statements = new BoundedCache<Statements>(CACHED_FRAGMENTS);
  private readonly found = new BoundedCache<Conflict[]>(CACHED_FRAGMENTS);
  private tally: Tally | undefined;

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
  ) {}

  /** The likeliest first. */
  of(fragment: number): readonly Conflict[] {
    return this.found.get(fragment, () => this.search(fragment));
  }

  private search(fragment: number): Conflict[] {
    if (isTableRow(this.corpus, fragment)) return [];
    const own = this.read(fragment);
    return [...this.candidatesFor(own)]
      .filter((other) => other !== fragment && !isTableRow(this.corpus, other))
      .flatMap((other) => {
        const dispute = findDispute(own, this.read(other));
        return dispute ? [{ other, dispute }] : [];
      })
      .sort((left, right) => right.dispute.likeness - left.dispute.likeness || left.other - right.other)
      .map(({ other, dispute }) => ({ fragment: other, reason: this.explain(fragment, other, dispute) }));
  }

  private candidatesFor({ sentences, day }: Statements): Set<number> {
    const tally = (this.tally ??= new Tally(this.corpus.fragments.count));
    const termsOf = (keywords: Keyword[]): number[] =>
      keywords.filter(isContent).map(({ key }) => key as number);
    return new Set(
      sentences.flatMap(({ wording, claims }) => {
        const keywords = [...wording.values()];
        const names = keywords.filter(({ kind }) => kind === 'name');
        const tolls = Number.isNaN(day)
          ? []
          : claims.filter(({ fates, replaces }) => fates.length > 0 || replaces);
        return [
          ...sharersOf(this.terms, termsOf(keywords), LIKE_SENTENCE, tally),
          ...tolls.flatMap(({ heads }) =>
            sharersOf(this.terms, termsOf([...heads, ...names]), LIKE_TOLL, tally),
          ),
        ];
      }),
    );
  }

  private explain(fragment: number, other: number, { own, theirs }: Dispute): string {
    if (!theirs) return `it affirms what the other denies: "${this.quote(fragment, own!)}"`;
    if (!own) return `it denies what the other affirms: "${this.quote(other, theirs)}"`;
    return `it says "${this.quote(other, theirs)}" where the other says "${this.quote(fragment, own)}"`;
  }

  /** Tokens keep no offsets, so the claim's words are looked for in the text, to quote it with its punctuation. */
  private quote(fragment: number, { keyword, heads }: Claim): string {
    const places = [keyword.at, (keyword.figure?.end ?? keyword.at + 1) - 1, ...heads.map(({ at }) => at)];
    const words = this.corpus.spell(fragment, Math.min(...places), Math.max(...places) + 1);
    const pattern = new RegExp(words.replace(/[^\p{L}\p{N}\p{M}]+/gu, '[^\\p{L}\\p{N}]+'), 'u');
    return pattern.exec(this.corpus.fragments.passage(fragment).text)?.[0].replace(/\s+/g, ' ') ?? words;
  }

  private read(fragment: number): Statements {
    return this.statements.get(fragment, () => {
      const { sentences, ...whole } = readStatements(this.corpus, this.terms, fragment);
      return { ...whole, sentences: sentences.slice(0, MAX_SENTENCES) };
    });
  }
}
