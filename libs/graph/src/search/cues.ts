import { spellTokens, wordKey, type Corpus } from '../corpus';
import type { NameDictionary } from '../names/name-dictionary';
import { inflectedStems, languageOf } from '../text/languages';
import { CONNECTING_WORDS, INDEFINITES, STOP_WORDS } from '../text/stop-words';
import { tokenize, type TokenizedText } from '../text/tokenizer';
import { hasCapital, isAllCapitals, wordOf } from '../text/tokens';

/** One thing that a question asks for: a keyword, or a name that the case knows. */
export interface Cue {
  kind: 'term' | 'name';
  /** A stem, or a name's folded words. It means the same in every version of the graph. */
  key: string;
  /** As the question spells it. */
  text: string;
  /** True for a name, and for a keyword inside one. */
  named: boolean;
  /** True for a word such as "ties", which asks for a connection and not for itself; or the "e" of "e-mail". */
  connecting: boolean;
  /** The stems of the word's other forms, in a language that the index does not stem. */
  inflections?: string[];
  inCapitals: boolean;
  /** Set on the first keyword after "how many": the question asks for a number. */
  counted?: true;
}

const CONNECTING_TERMS = new Set(tokenize(CONNECTING_WORDS).terms);

/** Reads a question. This depends on Unicode tables, so a run stores the cues and never calls it again. */
export function readCues(corpus: Corpus, names: NameDictionary, question: string): Cue[] {
  const text = tokenize(question);
  const cues = new Map<string, Cue>();
  const named = new Set<number>();
  const tokens = corpus.translate(text);
  const whole = (name: number, start: number, end: number): void => {
    const key = keyOf(text, start, end);
    cues.set(`name ${name}`, {
      kind: 'name',
      key,
      text: spellTokens(text, start, end),
      named: true,
      connecting: false,
      inCapitals: end - start === 1 && isAllCapitals(tokens[start]) && !tokens.every(hasCapital),
    });
    for (let at = start; at < end; at++) named.add(wordOf(text.tokens[at]));
  };
  names.match(tokens, 0, tokens.length, { whole, part: () => undefined });
  // "La" in "La Paz" says nothing of the question's language.
  const language = languageOf(
    text.words.filter((word, number) => STOP_WORDS.has(word) || !named.has(number)),
  );
  const { asking, counted } = readAsking(text);
  text.terms.forEach((key, number) => {
    if (key === '' || cues.has(key)) return;
    const isNamed = named.has(number);
    if (!isNamed && asking.includes(number)) return;
    if (!isNamed && language?.functionWords.has(text.words[number]) && text.terms.length > 1) return;
    cues.set(key, {
      kind: 'term',
      key,
      text: text.spellings[number],
      named: isNamed,
      inflections: language && inflectedStems(text.words[number], language),
      connecting: !isNamed && (CONNECTING_TERMS.has(key) || /^[a-z]$/.test(text.spellings[number])),
      inCapitals: false,
      ...(number === counted && { counted: true }),
    });
  });
  return [...cues.values()];
}

/** "Someone", or the "many" of "how many": no answer would use them. They count if the question has no others. */
function readAsking({ tokens, words, terms }: TokenizedText): { asking: number[]; counted?: number } {
  const numbers = Array.from(tokens, wordOf);
  const quantifier = numbers.findIndex(
    (word, at) => words[numbers[at - 1]] === 'how' && /^(many|much)$/.test(words[word]),
  );
  const asking = numbers.filter((word, at) => at === quantifier || INDEFINITES.has(words[word]));
  const isKeyword = (word: number): boolean => terms[word] !== '' && !asking.includes(word);
  return {
    asking: numbers.some(isKeyword) ? asking : [],
    counted: quantifier < 0 ? undefined : numbers.slice(quantifier).find(isKeyword),
  };
}

/** A name's key, as cues and edits hold it. */
export function nameKey(name: string): string {
  const text = tokenize(name);
  return keyOf(text, 0, text.tokens.length);
}

function keyOf(text: TokenizedText, start: number, end: number): string {
  return Array.from(text.tokens.subarray(start, end), (token) => wordKey(text, wordOf(token))).join(' ');
}
