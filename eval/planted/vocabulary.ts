import { type Random, times } from '../random';

const ONSETS = [...'bdfgklmnprtvz'];
const VOWELS = [...'aiou'];
// No English suffix ends in these, so a stemmer keeps distinct words distinct.
const ENDINGS = [...'bkpvz'];
const FILLER_COUNT = 60;

/** Invented words, each handed out once, so that texts overlap only where that is planted. */
export class Vocabulary {
  private readonly used = new Set<string>();
  private readonly filler: string[];

  constructor(private readonly random: Random) {
    this.filler = times(FILLER_COUNT, () => this.word());
  }

  word(): string {
    const syllables = times(3, () => this.random.pick(ONSETS) + this.random.pick(VOWELS));
    const word = syllables.join('') + this.random.pick(ENDINGS);
    if (this.used.has(word)) return this.word();
    this.used.add(word);
    return word;
  }

  name(): string {
    return times(2, () => this.word().replace(/^./, (first) => first.toUpperCase())).join(' ');
  }

  /** The given words and names in any order, among words that all texts draw from. */
  sentence(planted: string[]): string {
    const filler = times(this.random.integer(5, 9), () => this.random.pick(this.filler));
    const parts = this.random.shuffled([...planted, ...filler]);
    return `The ${parts.map((part) => `${part} ${this.random.pick(['of', 'and', 'with'])}`).join(' ')} it.`;
  }
}
