import { BoundedCache } from '../bounded-cache';
import type { Corpus } from '../corpus';
import type { Postings } from '../search/postings';
import { entryName, isOtherEntry } from '../text/entries';
import { isTableRow } from '../text/wording';
import { Candidates } from './candidates';
import type { Claim } from './claims';
import { findDispute, type Dispute } from './disputes';
import { readStatements, statementsBytes, type Statements } from './sentences';

export interface Conflict {
  /** The fragment that disagrees. */
  fragment: number;
  reason: string;
}

const CONFLICT_BYTES = 200;

/** Finds, with no model, passages that give another number or date for the same thing, or plainly deny it. */
export class Conflicts {
  private readonly statements = new BoundedCache<Statements>(statementsBytes);
  private readonly found = new BoundedCache<Conflict[]>((conflicts) => CONFLICT_BYTES * conflicts.length);
  private candidates: Candidates | undefined;

  constructor(
    private readonly corpus: Corpus,
    private readonly terms: Postings,
  ) {}

  /** The likeliest first. */
  of(fragment: number): readonly Conflict[] {
    return this.found.get(fragment, () => this.search(fragment));
  }

  private search(fragment: number): Conflict[] {
    const { corpus } = this;
    if (isTableRow(corpus, fragment)) return [];
    const own = this.read(fragment);
    const candidates = (this.candidates ??= new Candidates(this.corpus, this.terms));
    const entry = entryName(corpus, fragment);
    const accepts = (other: number): boolean =>
      other !== fragment && !isTableRow(corpus, other) && !(entry && isOtherEntry(corpus, entry, other));
    const best = new Map<number, Dispute>();
    for (const sentence of own.sentences) {
      for (const other of candidates.against(sentence, !Number.isNaN(own.day), accepts)) {
        const dispute = findDispute([sentence, own], this.read(other));
        if (dispute && dispute.likeness > (best.get(other)?.likeness ?? 0)) best.set(other, dispute);
      }
    }
    return [...best]
      .sort((left, right) => right[1].likeness - left[1].likeness || left[0] - right[0])
      .map(([other, dispute]) => ({ fragment: other, reason: this.explain(fragment, other, dispute) }));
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
    // Compiling Unicode classes for each quotation would cost more than finding the conflict did.
    const pattern = new RegExp(words.replace(/[^\p{L}\p{N}\p{M}]+/gu, '[^A-Za-z0-9]{1,8}'));
    return pattern.exec(this.corpus.fragments.passage(fragment).text)?.[0].replace(/\s+/g, ' ') ?? words;
  }

  private read(fragment: number): Statements {
    return this.statements.get(fragment, () => readStatements(this.corpus, this.terms, fragment));
  }
}
