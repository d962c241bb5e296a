import type { WordClause } from '../query';
import type { Steps } from '../building/steps';
import type { CaseGraph } from '../case-graph';
import { NO_TERM } from '../corpus';
import { IntList } from '../int-list';
import { ROW } from '../segment/segment';
import { MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { keep, marked } from './fragment-sets';
import { findSequence, holdsWord, numbersOf, sameTerm, sameWord, standNear } from './token-tests';
import { type WordPattern, wordsMatching } from './word-pattern';
import type { Wording } from './wording';

/** Tokens say all that there is to say of such a phrase. Others may be cut differently where they stand in a text. */
const PLAIN_PHRASE = /^[a-z\s]+$/i;
/** Each differing letter halves a word's score this many times. */
const HALVINGS_PER_EDIT = 3;

/** Finds the fragments that hold a clause's words: first by the postings, then by their tokens, last by their text. */
export class WordMatcher {
  constructor(
    private readonly graph: CaseGraph,
    /** By fragment. It gains the BM25 score of each word found. Absent for words that a hit must lack. */
    private readonly scores?: Float32Array,
  ) {}

  *narrow(fragments: Int32Array, clause: WordClause, wording: Wording): Steps<Int32Array> {
    const { corpus } = this.graph;
    const { words, pattern } = wording;
    if (words.length === 0 && !pattern)
      return yield* keep(fragments, (each) => this.isWrittenIn(each, wording));
    for (const key of new Set(words.map(({ term }) => term).filter(Boolean))) {
      const term = this.graph.probe({ kind: 'term', key });
      fragments = this.holdingAny(fragments, new Map(term && [[term.key, term.weight]]));
      yield;
    }
    if (clause.kind === 'phrase') return yield* keep(fragments, this.phraseTest(clause.text, wording));
    const forms = words.map((word) => sameTerm(corpus, word));
    if (clause.kind === 'near')
      return yield* keep(fragments, (each) => standNear(corpus, each, forms, clause.distance));
    for (const { word } of words.filter(({ term, isJoined }) => !term && !isJoined)) {
      const isWord = new Uint8Array(corpus.wordCount);
      for (const number of numbersOf(corpus, word)) isWord[number] = 1;
      fragments = yield* keep(fragments, (each) => holdsWord(corpus, each, isWord));
    }
    if (pattern) return yield* this.matching(fragments, pattern);
    const { scores } = this;
    // Words that stand together as they were typed are most likely the name that was meant.
    if (scores && words.length > 1)
      for (const each of yield* keep(fragments, (at) => findSequence(corpus, at, forms) === 'whole'))
        scores[each] = 2 * scores[each] + 1;
    return fragments;
  }

  private holdingAny(fragments: Int32Array, weightByTerm: Map<number, number>): Int32Array {
    const { scores, graph } = this;
    const marks = new Uint8Array(graph.fragmentCount);
    const holders = new IntList();
    for (const [term, weight] of weightByTerm) {
      const cells = graph.terms.holders(term);
      for (let at = 0; at < cells.length; at++) {
        const fragment = cells[at] >> WEIGHT_BITS;
        if (marks[fragment] === 0) holders.push(fragment);
        marks[fragment] = 1;
        if (scores) scores[fragment] += weight * (cells[at] & MAX_WEIGHT);
      }
    }
    return fragments.length === graph.fragmentCount ? holders.toArray() : marked(fragments, marks, 1);
  }

  /** Words with one stem need not share the pattern, so the postings only name the candidates. */
  private *matching(fragments: Int32Array, pattern: WordPattern): Steps<Int32Array> {
    const { corpus, terms } = this.graph;
    const isMatch = new Uint8Array(corpus.wordCount);
    const weights = new Map<number, number>();
    let hasStopWord = false;
    for (const [word, distance] of yield* wordsMatching(corpus, pattern)) {
      isMatch[word] = 1;
      const term = corpus.termOfWord[word];
      if (term === NO_TERM) hasStopWord = true;
      else {
        const weight = 1 + (terms.rarity(term) >> (HALVINGS_PER_EDIT * distance));
        weights.set(term, Math.max(weight, weights.get(term) ?? 0));
      }
    }
    const holders = this.holdingAny(fragments, weights);
    return yield* keep(hasStopWord ? fragments : holders, (each) => holdsWord(corpus, each, isMatch));
  }

  private phraseTest(text: string, wording: Wording): (fragment: number) => boolean {
    const { corpus, fragments } = this.graph;
    const words = wording.words.map((word) => sameWord(corpus, word));
    const isPlain = PLAIN_PHRASE.test(text);
    const hasSigns = /[^\p{L}\p{N}\p{M}\s'’.,-]/u.test(text);
    return (fragment) => {
      const found = findSequence(corpus, fragment, words);
      // Tokens drop signs, and "$500" is not "€500".
      if (found === 'whole' && !hasSigns) return true;
      // A row's tokens keep its columns' names apart from its cells.
      const mayBeWritten = found !== 'absent' || !isPlain || fragments.shapes[fragment] === ROW;
      return mayBeWritten && this.isWrittenIn(fragment, wording);
    };
  }

  private isWrittenIn(fragment: number, { written }: Wording): boolean {
    const { title = '', text } = this.graph.fragments.writtenPassage(fragment);
    return written.test(text) || written.test(title);
  }
}
