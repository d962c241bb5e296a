export interface Span {
  start: number;
  end: number;
}

/** After a full stop that ends no initial or title, or at a line break that is not just the width of a page. */
export const SENTENCE_END =
  /[.!?](?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|St|Inc|No|vs)\.)["”’')]*\s+(?![\p{Ll}\s])|[。！？]|\n\s*\n|\n(?<=^.{0,50}\n)/gmu;

export function splitAfter(text: string, boundary: RegExp): Span[] {
  const ends = [
    ...Array.from(text.matchAll(boundary), (found) => found.index + found[0].length),
    text.length,
  ];
  return ends.map((end, at) => ({ start: ends[at - 1] ?? 0, end })).filter(({ start, end }) => end > start);
}
