import type { Corpus } from '../corpus';
import { IntList } from '../int-list';
import { GAP_JOINED, GAP_SENTENCE, gapBefore, hasCapital, isCaseless, wordOf } from '../text/tokens';
import { NO_NODE, PhraseTrie } from './phrase-trie';

export const NO_NAME = -1;

export interface MatchVisitor {
  whole(name: number, start: number, end: number): void;
  /** A name inside the whole one that was visited last. */
  part(name: number, start: number, end: number): void;
}

/**
 * Every name that any fragment spells out. Matching the whole dictionary against every text is what
 * finds "Isia Vann" in `isia.vann@example.org`, in a lower-case chat and in a question.
 */
export class NameDictionary {
  private readonly trie: PhraseTrie;
  private readonly nameOfNode = new IntList();
  /** For each name, the fragment and the tokens where it was first met. */
  private readonly origins = new IntList();
  private readonly writtenInLowerCase = new IntList();
  /** For each name, the name that it is an alias of, or itself. */
  private readonly meanings = new IntList();

  constructor(private readonly corpus: Corpus) {
    this.trie = new PhraseTrie(corpus.termOfWord.length);
    this.nameOfNode.push(NO_NAME);
  }

  static fromArrays(corpus: Corpus, next: () => Int32Array): NameDictionary {
    const dictionary = new NameDictionary(corpus);
    dictionary.trie.adopt(next);
    for (const list of dictionary.lists()) list.adopt(next());
    return dictionary;
  }

  toArrays(): Int32Array[] {
    return [...this.trie.toArrays(), ...this.lists().map((list) => list.toArray())];
  }

  get count(): number {
    return this.writtenInLowerCase.length;
  }

  learn(fragment: number, start: number, end: number): number {
    const node = this.trie.insert(this.corpus.tokens, start, end);
    while (this.nameOfNode.length < this.trie.nodeCount) this.nameOfNode.push(NO_NAME);
    if (this.nameOfNode.items[node] === NO_NAME) this.nameOfNode.items[node] = this.add(fragment, start, end);
    const name = this.nameOfNode.items[node];
    if (!hasCapital(this.corpus.tokens[start])) this.writtenInLowerCase.items[name] = 1;
    return name;
  }

  /** The name with this key, seen through any alias; or `NO_NAME`. */
  find(key: string): number {
    const { wordNumbers } = this.corpus;
    const node = this.trie.find(key.split(' ').map((word) => wordNumbers.get(word) ?? wordNumbers.size));
    return this.nameOfNode.items[node] === NO_NAME ? NO_NAME : this.meaningOf(this.nameOfNode.items[node]);
  }

  meaningOf(name: number): number {
    while (this.meanings.items[name] !== name) name = this.meanings.items[name];
    return name;
  }

  merge(alias: number, name: number): void {
    this.meanings.items[this.meaningOf(alias)] = this.meaningOf(name);
  }

  /** For each name that has aliases, all of its spellings. */
  aliasGroups(): Map<number, number[]> {
    const groups = new Map<number, number[]>();
    for (let alias = 0; alias < this.count; alias++) {
      const name = this.meaningOf(alias);
      if (name !== alias) groups.set(name, [...(groups.get(name) ?? [name]), alias]);
    }
    return groups;
  }

  /** A new name with the same spelling, which no text matches by itself. */
  addNamesake(name: number): number {
    const [fragment, start, end] = this.origins.items.subarray(3 * name);
    return this.add(fragment, start, end);
  }

  /** The position in the corpus where the name was first met. */
  firstToken(name: number): number {
    return this.origins.items[3 * name + 1];
  }

  wordCount(name: number): number {
    return this.origins.items[3 * name + 2] - this.origins.items[3 * name + 1];
  }

  tokensOf(name: number): Int32Array {
    return this.corpus.tokens.subarray(this.origins.items[3 * name + 1], this.origins.items[3 * name + 2]);
  }

  spell(name: number): string {
    const { items } = this.origins;
    return this.corpus.spell(items[3 * name], items[3 * name + 1], items[3 * name + 2]);
  }

  /** Visits the two longest names that start at each position. */
  match(tokens: Int32Array, start: number, limit: number, visit: MatchVisitor): void {
    const { trie } = this;
    const nameOfNode = this.nameOfNode.items;
    const lowerCase = this.writtenInLowerCase.items;
    const ignoresCase = isCaseless(tokens, start, limit);
    let coveredUntil = start;
    for (let at = start; at < limit; at++) {
      let node = trie.first(wordOf(tokens[at]));
      let longest = NO_NAME;
      let longestEnd = at;
      let shorter = NO_NAME;
      let shorterEnd = at;
      for (let end = at + 1; node !== NO_NODE; end++) {
        const name = nameOfNode[node];
        if (name !== NO_NAME && (ignoresCase || lowerCase[name] === 1 || looksLikeName(tokens, at, end))) {
          shorter = longest;
          shorterEnd = longestEnd;
          longest = name;
          longestEnd = end;
        }
        if (end === limit || gapBefore(tokens[end]) === GAP_SENTENCE) break;
        node = trie.next(node, wordOf(tokens[end]));
      }
      if (longest === NO_NAME) continue;
      if (longestEnd > coveredUntil) visit.whole(this.meaningOf(longest), at, longestEnd);
      else visit.part(this.meaningOf(longest), at, longestEnd);
      if (shorter !== NO_NAME) visit.part(this.meaningOf(shorter), at, shorterEnd);
      coveredUntil = Math.max(coveredUntil, longestEnd);
    }
  }

  private lists(): IntList[] {
    return [this.nameOfNode, this.origins, this.writtenInLowerCase, this.meanings];
  }

  private add(fragment: number, start: number, end: number): number {
    this.meanings.push(this.count);
    this.writtenInLowerCase.push(0);
    this.origins.push(fragment);
    this.origins.push(start);
    this.origins.push(end);
    return this.count - 1;
  }
}

function looksLikeName(tokens: Int32Array, start: number, end: number): boolean {
  if (hasCapital(tokens[start])) return true;
  return end - start > 1 && (hasCapital(tokens[end - 1]) || gapBefore(tokens[end - 1]) === GAP_JOINED);
}
