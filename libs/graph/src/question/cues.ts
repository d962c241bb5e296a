import { spellTokens, type Corpus } from '../corpus';
import type { NameDictionary } from '../names/name-dictionary';
import { keyOf } from '../names/name-key';
import { STOP_WORDS } from '../text/stop-words';
import { tokenize } from '../text/tokenizer';
import { GAP_JOINED, GAP_SENTENCE, gapBefore, hasCapital, wordOf } from '../text/tokens';
import { wordSet } from '../text/word-list';
import { askingSentences } from './grammar';
import { inflectedStems, languageOf } from './languages';
import { kindredStems } from './word-forms';

/** One thing that a question asks for: a keyword, or a name that the case knows. */
export interface Cue {
  kind: 'term' | 'name';
  /** A stem, or a name's folded words. It means the same in every version of the graph. */
  key: string;
  /** As the question spells it. */
  text: string;
  /** True for a name, and for a keyword inside one. */
  named: boolean;
  /** The stems of the word's other forms. */
  forms?: string[];
  /** The folded word, where it could be a misspelt name. */
  loose?: string;
  /** The folded word, where it was typed with a star and stands for all that begin so. */
  prefix?: string;
  /** It words the request and not its subject, as "summarise" does. */
  isRequest?: true;
  /** It stands in brackets, or in another sentence than the one that asks. */
  isAside?: true;
  /** A capital or a digit marks it as telling which person, firm or year is meant. */
  isLabel?: true;
  /** It stands in quotation marks. */
  isQuoted?: true;
}

/** In a question these stand for the unknown, as "who" does. They count only if it has no other words. */
const UNKNOWNS = wordSet(
  'someone somebody something somewhere anyone anybody anything anywhere whoever many much',
);
/** An answer need not use these: they report speech, or say what to do. */
const REQUEST_WORDS = wordSet(`
  summarize summarise summary describe explain list tell show find identify please question answer all ever now currently
  discuss discussed discussing discussion talk talked talking say said think thought opinion mention mentioned
`);
const SHORTEST_LOOSE = 3;

/**
 * Reads a question's keywords in their order, after its names. This depends on Unicode tables, so a run
 * stores the cues and never calls it again.
 */
export function readCues(corpus: Corpus, names: NameDictionary, question: string): Cue[] {
  const text = tokenize(question);
  const cues = new Map<string, Cue>();
  const named = new Set<number>();
  const tokens = corpus.translate(text);
  const whole = (name: number, start: number, end: number): void => {
    const spelling = spellTokens(text, start, end);
    cues.set(`name ${name}`, { kind: 'name', key: keyOf(text, start, end), text: spelling, named: true });
    for (let at = start; at < end; at++) named.add(wordOf(text.tokens[at]));
  };
  names.match(tokens, 0, tokens.length, { whole, part: () => undefined });
  // "La" in "La Paz" says nothing of the question's language.
  const language = languageOf(
    text.words.filter((word, number) => STOP_WORDS.has(word) || !named.has(number)),
  );
  const starred = wordsIn(question, /[\p{L}\p{N}]{2,}\*/gu);
  const quoted = wordsIn(question, /["“„«][^"“”„«»]+["”“»]/g);
  const main = askingSentences(question);
  const asking = main === question ? text.words : tokenize(main).words;
  const hasSubject = text.words.some((word, number) => text.terms[number] !== '' && !UNKNOWNS.has(word));
  const isCaseless = !text.tokens.subarray(1).some(hasCapital);
  text.tokens.forEach((token, at) => {
    const number = wordOf(token);
    const [key, word] = [text.terms[number], text.words[number]];
    if (key === '' || cues.has(key) || (hasSubject && UNKNOWNS.has(word) && !named.has(number))) return;
    const cue: Cue = { kind: 'term', key, text: text.spellings[number], named: named.has(number) };
    const mayBeName = isCaseless || (hasCapital(token) && (at > 0 || cue.named));
    if (!cue.named) {
      const forms = language ? inflectedStems(word, language) : kindredStems(key);
      if (forms.length > 0) cue.forms = forms.filter((form) => form !== key);
      if (REQUEST_WORDS.has(word) || language?.functionWords.has(word)) cue.isRequest = true;
    }
    const next = text.tokens[at + 1] as number | undefined;
    // The "FY" of "FY2018" only says what kind of number follows.
    if (
      next !== undefined &&
      gapBefore(next) === GAP_JOINED &&
      /^[a-z]{1,2} \d{4}$/.test(`${word} ${text.words[wordOf(next)]}`)
    )
      cue.isRequest = true;
    else if (/\d/.test(word) || (hasCapital(token) && (cue.named || gapBefore(token) !== GAP_SENTENCE)))
      cue.isLabel = true;
    if (!asking.includes(word) && asking.length > 0) cue.isAside = true;
    if (starred.includes(word)) cue.prefix = word;
    else if (mayBeName && word.length >= SHORTEST_LOOSE && /^[a-z]+$/.test(word)) cue.loose = word;
    if (quoted.includes(word)) cue.isQuoted = true;
    cues.set(key, cue);
  });
  return [...cues.values()];
}

function wordsIn(question: string, pattern: RegExp): string[] {
  return question.match(pattern)?.flatMap((part) => tokenize(part).words) ?? [];
}
