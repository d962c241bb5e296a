import type { MatchMode } from '@trails/contracts';
import { foldWord } from '../text/words';
import { NAME_PARTICLES } from '../text/stop-words';
import { tokenize } from '../text/tokenizer';
import { wordOf } from '../text/tokens';

/** One way in which a value may be written, as folded words. */
export interface Spelling {
  words: string[];
  /** The surname comes first. Two names in a list can look the same, so it counts only where it stands alone. */
  isInverted?: boolean;
}

const SUFFIX = /(?:, ?| )(?:jr|sr|ii|iii|iv|phd|md|esq)\.?$/i;
const NAME = /^[\p{L}\p{M}\s.'’,-]+$/u;
const LONGEST_NAME = 4;
/** A longer value is a text, and not a name or a number. Its start is looked for. */
const MOST_WORDS = 40;

function wordsOf(text: string): string[] {
  const { tokens, words } = tokenize(text.slice(0, 20 * MOST_WORDS));
  return Array.from(tokens.subarray(0, MOST_WORDS), (token) => words[wordOf(token)]);
}

/** "Quill, Orla" is Orla Quill. */
const inSpokenOrder = (name: string): string => name.replace(/^([^,]+),\s*([^,]+)$/, '$2 $1');

/** A person's name as it is compared with others of the same surname. */
export function personKey(name: string): string {
  return wordsOf(inSpokenOrder(name.replace(SUFFIX, ''))).join(' ');
}

export function spellingsOf(value: string, mode: MatchMode): Spelling[] {
  if (mode === 'surname') {
    // Each half of a double surname may be shared alone, and nothing tells its first half from a middle name.
    const parts = inSpokenOrder(
      value
        .replace(/[<(@].*/s, '')
        .trim()
        .replace(SUFFIX, ''),
    )
      .split(/[\s._]+/)
      .filter(Boolean);
    return wordsOf(parts.slice(parts.length > 2 ? -2 : -1).join(' '))
      .filter(
        (word, at, all) =>
          word.length > 1 && !/\d/.test(word) && (at === all.length - 1 || !NAME_PARTICLES.has(word)),
      )
      .map((word) => ({ words: [word] }));
  }
  if (mode === 'near' && SUFFIX.test(value)) return spellingsOf(value.replace(SUFFIX, ''), 'exact');
  const words = wordsOf(value);
  if (words.length < 2) return words.map((word) => ({ words: [word] }));
  // A reference is written with its separators and without them.
  if (/\d/.test(value)) return [{ words }, { words: [foldWord(words.join(''))] }];
  if (!NAME.test(value) || words.length > LONGEST_NAME || SUFFIX.test(value)) return [{ words }];
  const spoken = value.includes(',') ? wordsOf(inSpokenOrder(value)) : words;
  const inverted = value.includes(',') ? words : [...words.slice(-1), ...words.slice(0, -1)];
  return [{ words: spoken }, { words: inverted, isInverted: true }];
}
