import type { GraphEdit } from '@trails/contracts';
import type { StaleFragments } from '../building/stale-fragments';
import type { Steps } from '../building/steps';
import type { Corpus } from '../corpus';
import { editsOfKind } from '../edits';
import { HEADING, type Segment } from '../segment/segment';
import { isDictionaryWord } from '../text/english';
import { TOKEN_SHIFT } from '../text/tokens';
import { UNKNOWN_WORD } from '../vocabulary';
import type { NameDictionary } from './name-dictionary';
import type { PhraseTrie } from './phrase-trie';

const NOWHERE = -1;
/** By key, how far into the segment's tokens its phrase first stands. Each document is then searched once. */
const offsets = new WeakMap<Segment, Map<string, number>>();

/** The position at which the case first has the words of a name's key, in any letter case. */
export function* findKey(corpus: Corpus, key: string): Steps<number | undefined> {
  const words = key.split(' ').map((word) => corpus.wordNumber(word));
  if (words.includes(UNKNOWN_WORD)) return undefined;
  const phrase = Int32Array.from(words, (word) => word << TOKEN_SHIFT);
  const { segments, firsts } = corpus.fragments;
  for (const [at, segment] of segments.entries()) {
    const known = offsets.get(segment) ?? new Map<string, number>();
    offsets.set(segment, known);
    const start = corpus.zoneStart(firsts[at], HEADING);
    let offset = known.get(key);
    for (let fragment = firsts[at]; offset === undefined && fragment < firsts[at + 1]; fragment++) {
      const position = corpus.findPhrase(fragment, phrase);
      if (position !== undefined) offset = position - start;
      if (fragment % 1024 === 0) yield;
    }
    known.set(key, offset ?? NOWHERE);
    if (offset !== undefined && offset !== NOWHERE) return start + offset;
  }
  return undefined;
}

/** Makes names of the nicknames and handles that analysts merge, which have no capital to show what they are. */
export class Nicknames {
  private taught: number[] = [];

  constructor(private readonly trie: PhraseTrie) {}

  /** The merged phrases that this version holds. */
  *find(corpus: Corpus, edits: readonly GraphEdit[]): Steps<number[]> {
    const names: number[] = [];
    for (const key of new Set(editsOfKind(edits, 'merge-names').flatMap((edit) => edit.names))) {
      const start = yield* findKey(corpus, key);
      if (start !== undefined)
        names.push(this.trie.insert(corpus.tokens, start, start + key.split(' ').length));
    }
    return names;
  }

  /** A name such as "Rose" that the case already knows keeps its need of a capital. */
  teach(names: number[], dictionary: NameDictionary, stale: StaleFragments, before?: NameDictionary): void {
    const taught = names.filter(
      (name) =>
        dictionary.stateOf(name) === 0 ||
        (dictionary.wordCount(name) === 1 && !isDictionaryWord(dictionary.keyOf(name))),
    );
    for (const name of taught) dictionary.admitNickname(name);
    for (const name of [...taught, ...this.taught]) {
      if (dictionary.stateOf(name) === before?.stateOf(name)) continue;
      const phrase = dictionary.tokensOf(name);
      stale.markPhrase(phrase);
      if (phrase.length === 2) stale.markPhrase(phrase.toReversed());
    }
    this.taught = taught;
  }
}
