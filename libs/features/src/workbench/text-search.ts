import { escapeRegExp } from '@trails/contracts';
import { type CaseGraph, MAX_WEIGHT, type Probe, tokenize, Tokenizer, WEIGHT_BITS } from '@trails/graph';
import type { Work } from '../off-loop';

const TEXTS_PER_TURN = 500;
const QUOTED = /["“„«]([^"“”„«»]+)["”“»]/g;

function phrasePattern(phrase: string): RegExp {
  // A keyboard types the straight apostrophe, and a word processor saves the curled one.
  const words = escapeRegExp(phrase).replace(/['’]/g, "['’]").trim().split(/\s+/);
  return new RegExp(words.join('\\s+'), 'iu');
}

/** A person's search: every word in any of its forms, and every quoted phrase as written. */
export class TextSearch {
  private readonly terms: Set<string>;
  private readonly phrases: RegExp[];

  constructor(words: string) {
    this.terms = new Set(tokenize(words).terms.filter(Boolean));
    const quoted = Array.from(words.matchAll(QUOTED), ([, phrase]) => phrase);
    // Words too common to be indexed can still be looked for as they are written.
    this.phrases = (quoted.length === 0 && this.terms.size === 0 && words ? [words] : quoted).map(
      phrasePattern,
    );
  }

  /** The fragments that match, best first. An empty search matches all, in reading order. */
  *run(graph: CaseGraph): Work<number[]> {
    const candidates =
      this.terms.size > 0 ? this.holdingEveryTerm(graph) : [...Array(graph.fragmentCount).keys()];
    if (this.phrases.length === 0) return candidates;
    const matching: number[] = [];
    for (const [at, index] of candidates.entries()) {
      const { title = '', text } = graph.fragments.passage(index);
      if (this.phrases.every((phrase) => phrase.test(text) || phrase.test(title))) matching.push(index);
      if (at % TEXTS_PER_TURN === 0) yield;
    }
    return matching;
  }

  /** What to highlight in a text that matched. */
  matchesIn(text: string): string[] {
    const tokenizer = new Tokenizer();
    tokenizer.add(this.terms.size > 0 ? text : '');
    tokenizer.addVariants();
    const { terms, spellings } = tokenizer.finish();
    const words = spellings.filter((spelling, at) => this.terms.has(terms[at]) && text.includes(spelling));
    return [...this.phrases.flatMap((phrase) => phrase.exec(text)?.[0] ?? []), ...words];
  }

  private holdingEveryTerm(graph: CaseGraph): number[] {
    const probes = [...this.terms].map((key) => graph.probe({ kind: 'term', key }));
    if (!probes.every((probe): probe is Probe => probe !== undefined)) return [];
    const scores = new Float64Array(graph.fragmentCount);
    const held = new Uint16Array(graph.fragmentCount);
    const matching: number[] = [];
    for (const { postings, key, weight } of probes) {
      for (const cell of postings.holders(key)) {
        const fragment = cell >> WEIGHT_BITS;
        scores[fragment] += weight * (cell & MAX_WEIGHT);
        if (++held[fragment] === probes.length) matching.push(fragment);
      }
    }
    return matching.sort((left, right) => scores[right] - scores[left] || left - right);
  }
}
