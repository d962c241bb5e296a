import type { Corpus } from '../corpus';
import { isDictionaryWord, isEverydayWord } from '../text/english';
import { wordOf } from '../text/tokens';
import { wordList } from '../text/word-list';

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
const IN_DICTIONARY = 256;
const INFLECTED = 512;
const LOOKED_UP = 1024;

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

/** What English says of each of a case's words, whatever the case does with it. */
export class WordKinds {
  private readonly kinds: Uint16Array;

  constructor(private readonly corpus: Corpus) {
    this.kinds = new Uint16Array(corpus.wordCount);
    for (const [kind, words] of KINDS)
      for (const word of wordList(words)) this.kinds[corpus.wordNumber(word)] = kind;
    this.kinds[0] = LOOKED_UP;
  }

  has(token: number, kinds = ANY_KIND): boolean {
    return (this.kinds[wordOf(token)] & kinds) !== 0;
  }

  isEveryday(token: number): boolean {
    return (this.lookUp(wordOf(token)) & EVERYDAY) !== 0;
  }

  isInDictionary(token: number): boolean {
    return (this.lookUp(wordOf(token)) & IN_DICTIONARY) !== 0;
  }

  /** A plural, a participle or an adverb. */
  isInflected(token: number): boolean {
    return (this.lookUp(wordOf(token)) & INFLECTED) !== 0;
  }

  private lookUp(word: number): number {
    if (this.kinds[word] >= LOOKED_UP) return this.kinds[word];
    const text = this.corpus.words[word];
    if (!isDictionaryWord(text)) return (this.kinds[word] |= LOOKED_UP);
    const traits =
      (isEverydayWord(text) ? EVERYDAY : 0) | (/(?:ly|ing|ed|[^su]s)$/.test(text) ? INFLECTED : 0);
    return (this.kinds[word] |= LOOKED_UP | IN_DICTIONARY | traits);
  }
}
