import { clausesOf, parseQuery, type Query, type WordClause } from '../query';
import type { Steps } from '../building/steps';
import type { CaseGraph } from '../case-graph';
import { Tokenizer } from '../text/tokenizer';
import { Evaluation } from './evaluation';
import { type DocumentNames, documentsPassing, fileFiltersOf, type NamedDocuments } from './file-filters';
import { allFragments, sortedBy } from './fragment-sets';
import { readWording, type Wording } from './wording';

/** Keeps a score small enough to share a double with its fragment's number. */
const BEST_SCORE = 2 ** 30;

/** A person's search, in the language of `parseQuery`. Making one throws a `QueryError` if it cannot be read. */
export class TextSearch {
  private readonly query: Query;
  private readonly wordings = new Map<WordClause, Wording>();

  constructor(q: string) {
    this.query = parseQuery(q);
    for (const clause of clausesOf(this.query))
      if ('text' in clause) this.wordings.set(clause, readWording(clause));
  }

  get readsFileNames(): boolean {
    return fileFiltersOf(this.query).length > 0;
  }

  /** All that the search needs to know of files' names. */
  namedDocuments(names: DocumentNames): string[][] {
    return fileFiltersOf(this.query).map((filter) => documentsPassing(filter, names));
  }

  /** The fragments that match, best first. An empty search matches all, in reading order. */
  *run(graph: CaseGraph, named: NamedDocuments): Steps<number[]> {
    const documents = new Map(fileFiltersOf(this.query).map((filter, at) => [filter, new Set(named[at])]));
    const evaluation = new Evaluation(graph, this.wordings, documents);
    const hits = yield* evaluation.narrow(allFragments(graph.fragmentCount), this.query);
    if (this.wordings.size === 0) return Array.from(hits);
    const { scores } = evaluation;
    yield;
    return sortedBy(hits, graph.fragmentCount, (hit) => -Math.min(BEST_SCORE, scores[hit]));
  }

  /** What to highlight in a text that matched. */
  matchesIn(text: string): string[] {
    const [phrases, sought]: [string[], Wording[]] = [[], []];
    for (const clause of clausesOf(this.query, 'wanted')) {
      if (!('text' in clause)) continue;
      const wording = this.wordings.get(clause)!;
      const isPhrase = clause.kind === 'phrase' || (wording.words.length === 0 && !wording.pattern);
      const phrase = isPhrase ? wording.written.exec(text)?.[0] : undefined;
      if (phrase) phrases.push(phrase);
      else sought.push(isPhrase ? { ...wording, words: wording.words.filter(({ term }) => term) } : wording);
    }
    const tokenizer = new Tokenizer();
    tokenizer.add(sought.length > 0 ? text : '');
    tokenizer.addVariants();
    const { terms, words, spellings } = tokenizer.finish();
    const isSought = (wording: Wording, at: number): boolean =>
      wording.pattern?.distanceTo(words[at]) !== undefined ||
      wording.words.some(({ term, word, isJoined }) =>
        term ? term === terms[at] : !isJoined && word === words[at],
      );
    const found = spellings.filter(
      (each, at) => sought.some((one) => isSought(one, at)) && text.includes(each),
    );
    return [...phrases, ...found];
  }
}
