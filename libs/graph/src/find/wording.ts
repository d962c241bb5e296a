import type { WordClause } from '../query';
import { tokenize } from '../text/tokenizer';
import { GAP_JOINED, gapBefore, wordOf } from '../text/tokens';
import { fuzzyPattern, prefixPattern, type WordPattern } from './word-pattern';

export interface TypedWord {
  /** Folded. */
  word: string;
  /** Empty for a word too common to be indexed. */
  term: string;
  /** No space parts it from the word before, like the "s" of "Vann's". */
  isJoined: boolean;
}

/** A clause's text, read as the evidence was. */
export interface Wording {
  words: TypedWord[];
  /** For `prefix*` and `fuzzy~`, in place of the last word. */
  pattern?: WordPattern;
  /** The text as it was typed, apart from letter case and spacing. */
  written: RegExp;
}

const SPACED_LETTER = String.raw`[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}\d]`;
const [STARTS_WITH_LETTER, ENDS_WITH_LETTER] = [`^${SPACED_LETTER}`, `${SPACED_LETTER}$`].map(
  (source) => new RegExp(source, 'u'),
);

function writtenPattern(text: string): RegExp {
  // A keyboard types the straight apostrophe, and a word processor saves the curled one.
  const words = text
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/['’]/g, "['’]")
    .split(/\s+/);
  const before = STARTS_WITH_LETTER.test(text) ? `(?<!${SPACED_LETTER})` : '';
  const after = ENDS_WITH_LETTER.test(text) ? `(?!${SPACED_LETTER})` : '';
  return new RegExp(before + words.join('\\s+') + after, 'iu');
}

export function readWording(clause: WordClause): Wording {
  const { tokens, words: folded, terms } = tokenize(clause.text);
  const words = Array.from(tokens, (token): TypedWord => {
    const number = wordOf(token);
    return { word: folded[number], term: terms[number], isJoined: gapBefore(token) === GAP_JOINED };
  });
  const last = clause.kind === 'prefix' || clause.kind === 'fuzzy' ? words.pop()?.word : undefined;
  let written: RegExp | undefined;
  return {
    words,
    ...(last && {
      pattern: clause.kind === 'fuzzy' ? fuzzyPattern(last, clause.edits) : prefixPattern(last),
    }),
    // Few clauses need it, and it takes longer to make than most searches take.
    get written(): RegExp {
      return (written ??= writtenPattern(clause.text.trim()));
    },
  };
}
