import { spellTokens, wordKey, type Corpus } from '../corpus';
import { NO_NAME, type NameDictionary } from '../names/name-dictionary';
import { tokenize } from '../text/tokenizer';
import { TOKEN_SHIFT, wordOf } from '../text/tokens';

/** One thing that a question asks for: a keyword, or a name that the case knows. */
export interface Cue {
  kind: 'term' | 'name';
  /** A stem, or a name's folded words. It means the same in every version of the graph. */
  key: string;
  /** As the question spells it. */
  text: string;
  /** True for a name, and for a keyword inside one. */
  named: boolean;
}

export const ABSENT = -1;

/** Reads a question. This depends on Unicode tables, so a run stores the cues and never calls it again. */
export function readCues(corpus: Corpus, names: NameDictionary, question: string): Cue[] {
  const text = tokenize(question);
  const cues = new Map<string, Cue>();
  const named = new Set<number>();
  const tokens = corpus.translate(text);
  names.match(tokens, 0, tokens.length, (_name, start, end, isPart) => {
    if (isPart) return;
    const numbers = Array.from(text.tokens.subarray(start, end), wordOf);
    const key = numbers.map((number) => wordKey(text, number)).join(' ');
    cues.set(`name ${key}`, { kind: 'name', key, text: spellTokens(text, start, end), named: true });
    for (const number of numbers) named.add(number);
  });
  text.terms.forEach((key, number) => {
    if (key === '' || cues.has(key)) return;
    cues.set(key, { kind: 'term', key, text: text.spellings[number], named: named.has(number) });
  });
  return [...cues.values()];
}

/** The cue's number among the graph's terms or names, or `ABSENT`. */
export function findCue(
  corpus: Corpus,
  names: NameDictionary,
  { kind, key }: Pick<Cue, 'kind' | 'key'>,
): number {
  if (kind === 'term') return corpus.termNumbers.get(key) ?? ABSENT;
  const words = key.split(' ').map((word) => corpus.wordNumbers.get(word) ?? corpus.wordNumbers.size);
  const name = names.find(Int32Array.from(words, (word) => word << TOKEN_SHIFT));
  return name === NO_NAME ? ABSENT : name;
}
