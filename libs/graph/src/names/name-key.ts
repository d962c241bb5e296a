import { tokenize, type TokenizedText } from '../text/tokenizer';
import { wordOf } from '../text/tokens';
import { wordKey } from '../vocabulary';

/** A name's key, as cues and edits hold it. */
export function nameKey(name: string): string {
  const text = tokenize(name);
  return keyOf(text, 0, text.tokens.length);
}

export function keyOf(text: TokenizedText, start: number, end: number): string {
  return Array.from(text.tokens.subarray(start, end), (token) => wordKey(text, wordOf(token))).join(' ');
}

/** Edits are stored for good, and builder 1 folded names otherwise: "mara o neill", "n v k trading", "mueller". */
export function upgradeNameKey(key: string): string {
  const spelled = key
    .replace(/(?<=^| )\p{L}(?: \p{L})+(?= |$)/gu, (initials) => initials.replaceAll(' ', '.'))
    .replace(/(?<=^| )([odmn]) (\p{L})/gu, (_, prefix: string, next: string) =>
      `${prefix}'${next}`.toUpperCase(),
    );
  return nameKey(spelled);
}
