import type { Random } from '../random';

const SWAPPED_PERCENT = 25;
/** Names, figures and short function words survive a rewording. */
const COMMON_WORD = /\b[a-z]{4,}\b/g;

export function commonWordsOf(texts: string[]): string[] {
  return texts.flatMap((text) => text.match(COMMON_WORD) ?? []);
}

/**
 * A mechanical stand-in for a paraphrase. To a keyword search, a synonym is one word lost and another
 * gained, so a quarter of the common words, and at least one, give way to words from other questions.
 */
export function reword(text: string, vocabulary: string[], random: Random): string {
  const surely = random.integer(0, Math.max(0, commonWordsOf([text]).length - 1));
  let position = 0;
  return text.replace(COMMON_WORD, (word) =>
    position++ === surely || random.integer(0, 99) < SWAPPED_PERCENT ? random.pick(vocabulary) : word,
  );
}
