import type { Erasure } from './erasure';

/** So many words in a row are a quotation. Fewer may be chance, and the words someone's own. */
const QUOTATION_WORDS = 6;

/** Each run of words in the text that quotes the erased text. */
export function quotationsIn(text: string, erasure: Erasure): string[] {
  const words = text.split(/[\s"“”]+/).filter(Boolean);
  return words
    .slice(QUOTATION_WORDS - 1)
    .map((_, start) => words.slice(start, start + QUOTATION_WORDS).join(' '))
    .filter((phrase) => erasure.held(phrase));
}

/** Whether something that a person wrote quotes the erased text. */
export function quotes(text: string, erasure: Erasure): boolean {
  return quotationsIn(text, erasure).length > 0;
}

/** Takes out the sentences that quote the erased text, and keeps the rest. */
export function redactQuotations(text: string, erasure: Erasure): string {
  if (!quotes(text, erasure)) return text;
  const redacted = text.replace(/[^\s.!?][^.!?\n]*[.!?]*["”]?/g, (sentence) =>
    quotes(sentence, erasure) ? '[erased]' : sentence,
  );
  // A quotation may run across short sentences.
  return quotes(redacted, erasure)
    ? redacted.replace(/.+/g, (line) => (quotes(line, erasure) ? '[erased]' : line))
    : redacted;
}
