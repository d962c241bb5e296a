const withoutSpaces = (text: string): string => text.replace(/\s+/g, '');

/** Where `text` first holds the quote. Spacing is ignored, since neither a page nor a model repeats it as the source has it. */
export function locateQuote(text: string, quote: string): { start: number; end: number } | null {
  const sought = withoutSpaces(quote);
  const first = withoutSpaces(text).indexOf(sought);
  if (sought === '' || first < 0) return null;
  return { start: offsetOf(text, first), end: offsetOf(text, first + sought.length - 1) + 1 };
}

/** From a place among the characters that are not spaces to the place in the whole text. */
function offsetOf(text: string, place: number): number {
  let offset = place;
  for (const gap of text.matchAll(/\s+/g)) {
    if (gap.index > offset) break;
    offset += gap[0].length;
  }
  return offset;
}
