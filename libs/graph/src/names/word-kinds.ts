import type { Corpus } from '../corpus';
import { isDictionaryWord, isEverydayWord } from '../text/english';
import { wordOf } from '../text/tokens';
import { wordList } from '../text/word-list';
import { UNKNOWN_WORD } from '../vocabulary';

/** Bits. All of these English words have a capital by custom, and name nobody when they stand alone. */
export const HONORIFIC = 1;
export const POST = 2;
export const WEEKDAY = 4;
export const MONTH = 8;
export const LABEL = 16;
const SUFFIX = 32;
/** It opens a sentence, and is no stop word. */
export const OPENER = 64;
const ANY_KIND = 127;

const EVERYDAY = 128;
const IN_DICTIONARY = 512;
const INFLECTED = 2048;

const KINDS: [number, string][] = [
  [HONORIFIC, 'mr mrs ms dr prof gov sen rep lt sgt capt dear hi hello'],
  [
    POST,
    `president minister chairman chairwoman chief ceo cfo coo cio cto director manager officer secretary senator
    governor commissioner assemblyman assemblywoman congressman congresswoman spokesman spokeswoman spokesperson
    leader professor journalist speaker mayor inspector detective attorney supervisor senators governors`,
  ],
  [WEEKDAY, 'monday tuesday wednesday thursday friday saturday sunday tue tues wed thu thur thurs fri'],
  [
    MONTH,
    `january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec`,
  ],
  [
    LABEL,
    're fw fwd cc bcc fyi ps dob tel fax email copyright http https www com org pm gmt utc est edt cst cdt pst pdt',
  ],
  [SUFFIX, 'jr sr ii iii iv inc corp co ltd llc plc gmbh sir miss general mondays fridays'],
  [
    OPENER,
    `yet neither unlike despite like given even only still now today yesterday tomorrow meanwhile perhaps maybe
    please thanks oh yes remember ask call tell see meet many several both all one two three four five six ten`,
  ],
];

const KIND_OF_WORD = new Map(KINDS.flatMap(([kind, words]) => wordList(words).map((word) => [word, kind])));

/** Of a word in lower case; 0 for most. */
export function kindOfWord(word: string): number {
  return KIND_OF_WORD.get(word) ?? 0;
}

/** What English says of each of a case's words, whatever the case does with it. */
export class WordKinds {
  private readonly kinds: Uint16Array;

  constructor(private readonly corpus: Corpus) {
    this.kinds = new Uint16Array(corpus.wordCount);
    for (const [word, kind] of KIND_OF_WORD) this.kinds[corpus.wordNumber(word)] = kind;
    this.kinds[UNKNOWN_WORD] = 0;
  }

  has(token: number, kinds = ANY_KIND): boolean {
    return (this.kinds[wordOf(token)] & kinds) !== 0;
  }

  isEveryday(token: number): boolean {
    return this.ask(wordOf(token), EVERYDAY, isEverydayWord);
  }

  isInDictionary(token: number): boolean {
    return this.ask(wordOf(token), IN_DICTIONARY, isDictionaryWord);
  }

  /** A plural, a participle or an adverb. */
  isInflected(token: number): boolean {
    return this.ask(wordOf(token), INFLECTED, isInflectedWord);
  }

  /** The bit above an answer says that it is known. */
  private ask(word: number, bit: number, test: (word: string) => boolean): boolean {
    if ((this.kinds[word] & (bit << 1)) === 0)
      this.kinds[word] |= (bit << 1) | (test(this.corpus.words[word]) ? bit : 0);
    return (this.kinds[word] & bit) !== 0;
  }
}

export function isInflectedWord(word: string): boolean {
  return /(?:ly|ing|ed|[^su]s)$/.test(word) && isDictionaryWord(word);
}
