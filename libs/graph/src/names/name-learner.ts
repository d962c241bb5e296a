import type { GraphEdit } from '@trails/contracts';
import type { Change } from '../building/change';
import { RowStore } from '../building/row-store';
import type { StaleFragments } from '../building/stale-fragments';
import { inSteps, type Steps } from '../building/steps';
import type { Transfer } from '../building/transfer';
import type { Corpus } from '../corpus';
import type { GraphIndex } from '../building/version';
import { IntList } from '../int-list';
import { HEADING, PROSE, ZONES } from '../segment/segment';
import { cellsOf, MAX_WEIGHT, WEIGHT_BITS } from '../sparse-rows';
import { TOKEN_SHIFT, wordOf } from '../text/tokens';
import { NameCensus } from './name-census';
import { NameDictionary } from './name-dictionary';
import { NameSpans } from './name-spans';
import { Nicknames } from './nicknames';
import { PhraseTrie } from './phrase-trie';
import { shortFormsOf } from './short-forms';
import { SightingReader, SIGHTINGS } from './sightings';

/** One step from a version to the next. */
export interface Update {
  change: Change;
  corpus: Corpus;
  stale: StaleFragments;
  last: GraphIndex | undefined;
  edits: readonly GraphEdit[];
}

export interface LearnedNames {
  dictionary: NameDictionary;
  spans: NameSpans;
  /** The words that the change has made proper, common or doubtful. */
  reclassed: Set<number>;
}

const TOKENS_PER_SIGHTING = 8;

/**
 * Learns which phrases are names. A new document can change that for the others, and so marks as stale
 * the fragments that hold a word whose capitals now read otherwise, or a phrase whose state has changed.
 */
export class NameLearner {
  readonly trie = new PhraseTrie();
  readonly sightings = new RowStore();
  private readonly capitalLeads = new IntList();
  private readonly census = new NameCensus();
  private readonly nicknames = new Nicknames(this.trie);

  *update(update: Update): Steps<LearnedNames> {
    const { change, corpus, stale } = update;
    this.capitalLeads.padTo(corpus.wordCount);
    this.trie.makeRoomFor(corpus.wordCount);
    const spans = new NameSpans(corpus, this.capitalLeads.items);
    const reclassed = yield* this.countCapitals(update, spans);
    for (const word of reclassed) stale.markPhrase(Int32Array.of(word << TOKEN_SHIFT));

    const { lost, reread } = yield* this.readSightings(update, spans);
    const nicknames = yield* this.nicknames.find(corpus, update.edits);
    const states = this.census.open(this.trie.nameCount);
    for (const row of lost) this.census.count(row, -1);
    yield* inSteps(reread, (fragment) => this.census.count(cellsOf(this.sightings, fragment), 1));
    // Aliases are marked in the states, and are settled afresh for each version.
    const dictionary = new NameDictionary(corpus, this.trie, states.slice());
    this.nicknames.teach(nicknames, dictionary, stale, update.last?.names.dictionary);
    if (change.keepsAny) {
      const rows = [...lost, ...Array.from(reread, (fragment) => cellsOf(this.sightings, fragment))];
      yield* markChangedNames(update, dictionary, rows);
    }
    this.census.respellings.mergeIn(corpus, dictionary);
    this.census.acronyms.mergeIn(dictionary);
    return { dictionary, spans, reclassed };
  }

  transfer(state: Transfer): void {
    for (const part of [this.trie, this.sightings, this.census]) part.transfer(state);
    state.list(this.capitalLeads);
  }

  private *countCapitals({ change, corpus, last }: Update, spans: NameSpans): Steps<Set<number>> {
    const leads = this.capitalLeads.items;
    const signs = new Map<number, number>();
    const count = (within: Corpus, counter: NameSpans, fragment: number, gain: number): void => {
      const end = change.keepsAny ? within.zoneStart(fragment, ZONES) : 0;
      for (let at = within.zoneStart(fragment, HEADING); at < end; at++) {
        const word = wordOf(within.tokens[at]);
        if (!signs.has(word) && !within.isStopWord(within.tokens[at]))
          signs.set(word, Math.sign(leads[word]));
      }
      counter.countCapitals(fragment, gain);
    };
    if (last) {
      const lastSpans = new NameSpans(last.corpus, leads);
      yield* inSteps(change.removed, (fragment) => count(last.corpus, lastSpans, fragment, -1));
    }
    yield* inSteps(change.added, (fragment) => count(corpus, spans, fragment, 1));
    return new Set([...signs.keys()].filter((word) => signs.get(word) !== Math.sign(leads[word])));
  }

  /** Returns the rows that no longer count, and the fragments that have new ones. */
  private *readSightings(
    { change, corpus, stale }: Update,
    spans: NameSpans,
  ): Steps<{ lost: Int32Array[]; reread: Int32Array }> {
    const { sightings, trie } = this;
    const lost = Array.from(change.removed, (fragment) => cellsOf(sightings, fragment));
    const reread = new IntList();
    const reader = new SightingReader(corpus, spans, trie, sightings);
    const markShortForms = (fragment: number, row: Int32Array): void => {
      for (const cell of row.filter((each) => (each & MAX_WEIGHT) === SIGHTINGS.fullName)) {
        const [start, length] = trie.origins.items.subarray(2 * (cell >> WEIGHT_BITS));
        stale.markWordsNear(fragment, shortFormsOf(corpus.tokens.subarray(start, start + length)));
      }
    };
    sightings.open(change, change.keepsAny ? 0 : Math.ceil(corpus.tokenCount / TOKENS_PER_SIGHTING));
    yield* inSteps(stale.list(), (fragment) => {
      reader.read(fragment);
      const old = sightings.replace(fragment);
      if (!old) return;
      reread.push(fragment);
      if (old.length > 0) lost.push(old);
      if (!stale.isMarked(fragment)) return;
      markShortForms(fragment, old);
      markShortForms(fragment, cellsOf(sightings, fragment));
    });
    return { lost, reread: reread.toArray() };
  }
}

function* markChangedNames(
  { corpus, stale, last }: Update,
  dictionary: NameDictionary,
  rows: Int32Array[],
): Steps {
  const changed = new Set<number>();
  for (const row of rows) {
    for (const cell of row) {
      const name = cell >> WEIGHT_BITS;
      if (dictionary.stateOf(name) !== last?.names.dictionary.stateOf(name)) changed.add(name);
    }
  }
  yield* inSteps(Int32Array.from(changed), (name) => {
    const phrase = dictionary.tokensOf(name);
    if (phrase.length === 2) stale.markPhrase(phrase.toReversed());
    for (const fragment of stale.markPhrase(phrase)) {
      const mayBeFullName = phrase.length > 1 && corpus.fragments.shapes[fragment] === PROSE;
      if (mayBeFullName) stale.markWordsNear(fragment, shortFormsOf(phrase));
    }
  });
}
