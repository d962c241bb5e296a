import type { Erasure } from './erasure';

/** So many words in a row are a quotation. Fewer may be chance, and the words someone's own. */
const QUOTATION_WORDS = 6;

/** Each run of words in the text that quotes the erased text, with its place. Line breaks count for nothing. */
function quotedSpans(text: string, erasure: Erasure): { phrase: string; start: number; end: number }[] {
  const words = [...text.matchAll(/[^\s"“”]+/g)];
  return words.slice(QUOTATION_WORDS - 1).flatMap((last, first) => {
    const phrase = words.slice(first, first + QUOTATION_WORDS).join(' ');
    return erasure.held(phrase)
      ? { phrase, start: words[first].index, end: last.index + last[0].length }
      : [];
  });
}

export function quotationsIn(text: string, erasure: Erasure): string[] {
  return quotedSpans(text, erasure).map(({ phrase }) => phrase);
}

/** Whether something that a person wrote quotes the erased text. */
export function quotes(text: string, erasure: Erasure): boolean {
  return quotationsIn(text, erasure).length > 0;
}

/** Takes out the sentences that quote the erased text, and keeps the rest. */
export function redactQuotations(text: string, erasure: Erasure): string {
  const isQuoted = new Uint8Array(text.length);
  for (const { start, end } of quotedSpans(text, erasure)) isQuoted.fill(1, start, end);
  return text.replace(/[^\s.!?][^.!?\n]*[.!?]*["”]?/g, (sentence, at: number) =>
    isQuoted.subarray(at, at + sentence.length).includes(1) ? '[erased]' : sentence,
  );
}
