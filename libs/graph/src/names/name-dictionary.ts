import { compareText } from '../canonical-json';
import type { Corpus } from '../corpus';
import {
  GAP_JOINED,
  GAP_PAUSE,
  GAP_SENTENCE,
  gapBefore,
  hasCapital,
  isCaseless,
  wordOf,
} from '../text/tokens';
import * as phrases from './phrase-trie';
import type { PhraseTrie } from './phrase-trie';

// Bound here, since an import is read through a getter on every use.
export const { NO_NAME } = phrases;
const { NO_NODE } = phrases;

/** Bits of a name's state. A phrase that no fragment of the version spells out as a name has none. */
export const SPELLED_OUT = 1;
export const WRITTEN_IN_LOWER_CASE = 2;
const HAS_ALIASES = 4;
/** Above those stands the number of binary digits in how often running text uses it. */
export const USE_SHIFT = 3;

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
  /** For each name that has aliases, all of its spellings: itself first. */
  readonly groups = new Map<number, number[]>();
  private readonly meanings = new Map<number, number>();
  private readonly aliasWords = new Map<number, number[]>();

  constructor(
    private readonly corpus: Corpus,
    private readonly trie: PhraseTrie,
    private states: Uint8Array,
  ) {}

  /** One more than the highest number of a name. Some lower numbers are of no name in this version. */
  get count(): number {
    return this.states.length;
  }

  /** What decides where the name matches, and what short forms stand for it. */
  stateOf(name: number): number {
    return name >= 0 && name < this.states.length ? this.states[name] & ~HAS_ALIASES : 0;
  }

  /** The name with this key, seen through any alias; or `NO_NAME`. */
  find(key: string): number {
    const name = this.withWords(key.split(' ').map((word) => this.corpus.wordNumber(word)));
    return name === NO_NAME ? NO_NAME : this.meaningOf(name);
  }

  /** The name that is spelled so, or `NO_NAME`. */
  withWords(words: number[]): number {
    const name = this.trie.find(words);
    return this.stateOf(name) === 0 ? NO_NAME : name;
  }

  /** The state of the name that is this word alone. */
  stateOfWord(word: number): number {
    return this.stateOf(this.trie.nameAt(this.trie.first(word)));
  }

  meaningOf(name: number): number {
    return this.hasAliases(name) ? (this.meanings.get(name) ?? name) : name;
  }

  merge(alias: number, name: number): void {
    const [from, to] = [this.meaningOf(alias), this.meaningOf(name)];
    if (from === to) return;
    const aliases = [...(this.groups.get(to)?.slice(1) ?? []), ...(this.groups.get(from) ?? [from])];
    this.groups.delete(from);
    this.groups.set(to, [
      to,
      ...aliases.sort((one, other) => compareText(this.keyOf(one), this.keyOf(other))),
    ]);
    for (const each of aliases) this.meanings.set(each, to);
    this.states[from] |= HAS_ALIASES;
    this.states[to] |= HAS_ALIASES;
  }

  /** Makes the phrase a name in any letter case. */
  admitNickname(name: number): void {
    this.states[name] |= SPELLED_OUT | WRITTEN_IN_LOWER_CASE;
  }

  admitNamesake(namesake: number): void {
    if (namesake < this.states.length) return;
    const states = new Uint8Array(namesake + 1);
    states.set(this.states);
    this.states = states;
  }

  /** The words of all of a name's spellings, if it has several. */
  wordsOfAliases(name: number): readonly number[] | undefined {
    if (!this.hasAliases(name)) return undefined;
    if (!this.aliasWords.has(name)) {
      const words = this.groups.get(name)!.flatMap((alias) => Array.from(this.tokensOf(alias), wordOf));
      this.aliasWords.set(name, words);
    }
    return this.aliasWords.get(name);
  }

  /** A position in the stream of tokens that has the name's words. Its case and gaps say nothing. */
  firstToken(name: number): number {
    return this.trie.origins.items[2 * name];
  }

  wordCount(name: number): number {
    return this.trie.origins.items[2 * name + 1];
  }

  tokensOf(name: number): Int32Array {
    const start = this.firstToken(name);
    return this.corpus.tokens.subarray(start, start + this.wordCount(name));
  }

  /** Whether the other name has all of this one's words, and more. */
  isShortFormOf(name: number, other: number): boolean {
    if (this.wordCount(name) >= this.wordCount(other)) return false;
    const full = this.tokensOf(other);
    return this.tokensOf(name).every((token) => full.some((each) => wordOf(each) === wordOf(token)));
  }

  /** The name's folded words. */
  keyOf(name: number): string {
    return Array.from(this.tokensOf(name), (token) => this.corpus.words[wordOf(token)]).join(' ');
  }

  /** Those of the names whose key has this text in it. */
  holding(names: number[], text: string): number[] {
    const { tokens, words, wordCount } = this.corpus;
    const wanted = text.toLowerCase();
    const [longest] = wanted.split(' ').sort((left, right) => right.length - left.length);
    // Spelling out every name of a large case would take seconds, so the words are asked first.
    const fits = new Uint8Array(wordCount).map((_, word) =>
      Number(words[word].toLowerCase().includes(longest)),
    );
    return names.filter((name) => {
      const [start, end] = [this.firstToken(name), this.firstToken(name) + this.wordCount(name)];
      let at = start;
      while (at < end && fits[wordOf(tokens[at])] === 0) at++;
      return at < end && this.keyOf(name).toLowerCase().includes(wanted);
    });
  }

  /** Visits the two longest names that start at each position. */
  match(tokens: Int32Array, start: number, limit: number, visit: MatchVisitor): void {
    const { trie } = this;
    const ignoresCase = isCaseless(tokens, start, limit);
    let coveredUntil = start;
    for (let at = start; at < limit; at++) {
      let node = trie.first(wordOf(tokens[at]));
      if (node === NO_NODE && !hasCapital(tokens[at])) continue;
      let longest = NO_NAME;
      let longestEnd = at;
      let shorter = NO_NAME;
      let shorterEnd = at;
      for (let end = at + 1; node !== NO_NODE; end++) {
        const name = trie.nameAt(node);
        const state = this.stateOf(name);
        if (state !== 0 && (ignoresCase || state & WRITTEN_IN_LOWER_CASE || looksLikeName(tokens, at, end))) {
          shorter = longest;
          shorterEnd = longestEnd;
          longest = name;
          longestEnd = end;
        }
        if (end === limit || gapBefore(tokens[end]) === GAP_SENTENCE) break;
        node = trie.next(node, wordOf(tokens[end]));
      }
      if (longestEnd - at < 2 && at >= coveredUntil && isSurnameFirst(tokens, at, start, limit)) {
        const name = this.withWords([wordOf(tokens[at + 1]), wordOf(tokens[at])]);
        if (name !== NO_NAME && !this.beginsFullName(tokens, at + 1, limit))
          visit.whole(this.meaningOf(name), at, (coveredUntil = at + 2));
      }
      if (longest === NO_NAME) continue;
      if (longestEnd > coveredUntil) visit.whole(this.meaningOf(longest), at, longestEnd);
      else visit.part(this.meaningOf(longest), at, longestEnd);
      if (shorter !== NO_NAME) visit.part(this.meaningOf(shorter), at, shorterEnd);
      coveredUntil = Math.max(coveredUntil, longestEnd);
    }
  }

  private beginsFullName(tokens: Int32Array, at: number, limit: number): boolean {
    if (at + 1 >= limit || !hasCapital(tokens[at + 1]) || gapBefore(tokens[at + 1]) >= GAP_PAUSE)
      return false;
    return this.corpus.words[wordOf(tokens[at + 1])].length > 1;
  }

  private hasAliases(name: number): boolean {
    return name < this.states.length && (this.states[name] & HAS_ALIASES) !== 0;
  }
}

/** Whether two words stand as in "Harrow, Ines". */
function isSurnameFirst(tokens: Int32Array, at: number, start: number, limit: number): boolean {
  if (!hasCapital(tokens[at]) || at + 1 >= limit) return false;
  if (!hasCapital(tokens[at + 1]) || gapBefore(tokens[at + 1]) !== GAP_PAUSE) return false;
  return !(at > start && hasCapital(tokens[at - 1]) && gapBefore(tokens[at]) === GAP_JOINED);
}

function looksLikeName(tokens: Int32Array, start: number, end: number): boolean {
  if (hasCapital(tokens[start])) return true;
  return end - start > 1 && (hasCapital(tokens[end - 1]) || gapBefore(tokens[end - 1]) === GAP_JOINED);
}
