import type { Transfer } from './building/transfer';
import { IntList } from './int-list';
import { mapLexicon, packLexicon, type Lexicon } from './segment/lexicon';
import { SpellingTable } from './text/spelling-table';
import { NAME_PARTICLES, STOP_WORDS } from './text/stop-words';
import { tokenize, type TokenizedText } from './text/tokenizer';

export const NO_TERM = -1;
/** Stands for any word that the case lacks. */
export const UNKNOWN_WORD = 0;

const PARTICLES = packLexicon(tokenize([...NAME_PARTICLES].join(' ')));

/** One numbering of the words and terms of all segments, in the order of their arrival. It only grows. */
export class Vocabulary {
  readonly words = new SpellingTable();
  readonly terms = new SpellingTable();
  /** Each word's term, or `NO_TERM` for a stop word. */
  readonly termOfWord = new IntList();
  /**
   * Set once two segments have stemmed one word differently, as across an upgrade. The first to arrive wins,
   * so only a vocabulary that was learned in the order of the documents' ids is then the right one.
   */
  isDisputed = false;

  constructor() {
    this.words.add('');
    this.termOfWord.push(NO_TERM);
    this.learn(PARTICLES);
  }

  transfer(state: Transfer): void {
    this.words.transfer(state);
    this.terms.transfer(state);
    state.list(this.termOfWord);
    this.isDisputed = state.json(this.isDisputed);
  }

  /** Returns the number of each of the lexicon's words. */
  learn(lexicon: Lexicon): Int32Array {
    const { words, terms, termOfWord } = this;
    return mapLexicon(lexicon, (word, term) => {
      const key = isAcronym(word, term) ? word.toUpperCase() : word;
      const number = words.add(key);
      if (number < termOfWord.length) {
        const known = termOfWord.items[number];
        this.isDisputed ||= term !== (known === NO_TERM ? '' : terms.spellings[known]);
        return number;
      }
      // Most rare words are their own stems, and one string serves for both.
      termOfWord.push(term ? terms.add(term === key ? words.spellings[number] : term) : NO_TERM);
      return number;
    });
  }
}

/** Whether it is a word such as "of" or "van", which can stand inside a name. Those are numbered first. */
export function isParticle(word: number): boolean {
  return word !== UNKNOWN_WORD && word <= NAME_PARTICLES.size;
}

export function wordKey({ words, terms }: TokenizedText, at: number): string {
  return isAcronym(words[at], terms[at]) ? words[at].toUpperCase() : words[at];
}

/** "US" folds to a stop word but is not one, so it goes by its capitals. */
function isAcronym(word: string, term: string): boolean {
  return word.length <= 3 && term !== '' && STOP_WORDS.has(word);
}
