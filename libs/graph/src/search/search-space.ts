import type { Corpus } from '../corpus';
import { Tally } from '../tally';
import type { Postings } from './postings';

/** The arrays that every search of one graph works in. They hold what the last `owner` found. */
export class SearchSpace {
  owner: object | undefined;
  /** By fragment: its BM25 score, and one bit for each of the heaviest keywords that it holds. */
  readonly scores: Tally;
  readonly masks: Int32Array;
  /** By fragment: its score, with each keyword weighed by its rarity within the fragment's own document. */
  readonly scoresInDocument: Tally;
  /** By document: its score on all keywords, and on the labels among them. */
  readonly documentScores: Tally;
  readonly labelScores: Tally;
  readonly documentCounts: Tally;
  /** By term: twice its keyword's place plus two, and one more for another form of the word. */
  readonly places: Uint8Array;
  private placed: number[] = [];

  constructor(
    readonly corpus: Corpus,
    readonly terms: Postings,
  ) {
    const { count, segments } = corpus.fragments;
    this.scores = new Tally(count);
    this.masks = new Int32Array(count);
    this.scoresInDocument = new Tally(segments.length > 1 ? count : 0);
    this.documentScores = new Tally(segments.length);
    this.labelScores = new Tally(segments.length);
    this.documentCounts = new Tally(segments.length);
    this.places = new Uint8Array(terms.keyCount);
  }

  handTo(owner: object): void {
    const { scores, masks, places } = this;
    for (let at = 0; at < scores.size; at++) masks[scores.keys[at]] = 0;
    for (const term of this.placed) places[term] = 0;
    for (const tally of [scores, this.scoresInDocument, this.documentScores, this.labelScores]) tally.clear();
    this.placed = [];
    this.owner = owner;
  }

  place(term: number, keyword: number, isOtherForm: boolean): void {
    if (this.places[term] !== 0 && isOtherForm) return;
    this.places[term] = 2 * keyword + 2 + Number(isOtherForm);
    this.placed.push(term);
  }
}
