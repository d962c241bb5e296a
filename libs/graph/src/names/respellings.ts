import type { Transfer } from '../building/transfer';
import type { Corpus } from '../corpus';
import { latinSpellingsOfWord } from '../text/latin-spellings';
import { wordOf } from '../text/tokens';
import { UNKNOWN_WORD } from '../vocabulary';
import { NO_NAME, type NameDictionary } from './name-dictionary';

const MAX_WORDS = 3;

/** Whether a name has a middle initial, or is a full name in another alphabet. */
export function mayBeRespelled(
  { tokens, words }: Corpus,
  start: number,
  end: number,
  byInitial: boolean,
): boolean {
  if (end - start < 2 || end - start > MAX_WORDS) return false;
  const first = words[wordOf(tokens[start])];
  if (first.charCodeAt(0) >= 0x370) return true;
  if (!byInitial || end - start < 3 || first.length === 1) return false;
  return words[wordOf(tokens[start + 1])].length === 1 && words[wordOf(tokens[start + 2])].length > 1;
}

/** Makes one name of "Ines M. Harrow" and "Ines Harrow", and of "Инес Харроу" and its Latin spelling. */
export class Respellings {
  private sightings = new Map<number, number>();

  count(name: number, gain: number): void {
    const count = (this.sightings.get(name) ?? 0) + gain;
    if (count === 0) this.sightings.delete(name);
    else this.sightings.set(name, count);
  }

  transfer(state: Transfer): void {
    this.sightings = new Map(state.json([...this.sightings]));
  }

  /** A plain name that two others could stand for, as with two middle initials, stays apart from both. */
  mergeIn(corpus: Corpus, dictionary: NameDictionary): void {
    const claims = new Map<number, number>();
    for (const name of this.sightings.keys()) {
      const plain = plainFormOf(corpus, dictionary, name);
      if (plain !== NO_NAME && plain !== name) claims.set(plain, claims.has(plain) ? NO_NAME : name);
    }
    for (const [plain, name] of claims) if (name !== NO_NAME) dictionary.merge(plain, name);
  }
}

function plainFormOf(corpus: Corpus, dictionary: NameDictionary, name: number): number {
  const words = Array.from(dictionary.tokensOf(name), wordOf);
  const choicesFor = (word: number): number[] => {
    const latin = latinSpellingsOfWord(corpus.words[word]).map((spelling) => corpus.wordNumber(spelling));
    return latin.length === 0 ? [word] : latin.filter((each) => each !== UNKNOWN_WORD);
  };
  // A patronymic is left out as an initial is.
  for (const first of choicesFor(words[0])) {
    for (const last of choicesFor(words.at(-1)!)) {
      const plain = dictionary.withWords([first, last]);
      if (plain !== NO_NAME) return plain;
    }
  }
  return NO_NAME;
}
