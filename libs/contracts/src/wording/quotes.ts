import type { Answer } from '../engine';

/** A fragment's text in pieces; those at odd places are the words that answer. */
export function splitAtQuotes(
  { id, text }: { id: string; text: string },
  answer?: Pick<Answer, 'quotes'>,
): string[] {
  const quotes = (answer?.quotes ?? [])
    .filter((quote) => quote.fragmentId === id && quote.text !== '')
    .filter((quote) => text.slice(quote.start, quote.end) === quote.text)
    .sort((left, right) => left.start - right.start);
  const cuts = [0];
  for (const { start, end } of quotes) {
    const last = cuts.length - 1;
    if (last > 0 && start <= cuts[last]) cuts[last] = Math.max(cuts[last], end);
    else cuts.push(start, end);
  }
  return cuts.map((cut, index) => text.slice(cut, cuts.at(index + 1)));
}

/** The pieces with only about `reach` characters on either side of each quote. Cuts are marked. */
export function aroundQuotes(pieces: string[], reach: number): string[] {
  const head = (text: string): string => text.slice(0, reach).replace(/\s+\S{0,20}$|\p{Surrogate}$/u, '');
  const tail = (text: string): string => text.slice(-reach).replace(/^\S{0,20}\s+|^\p{Surrogate}/u, '');
  return pieces.map((piece, index) => {
    const [isFirst, isLast] = [index === 0, index === pieces.length - 1];
    if (index % 2 === 1 || piece.length <= reach * (isFirst || isLast ? 1.5 : 2.5)) return piece;
    return `${isFirst ? '' : `${head(piece)} `}…${isLast ? '' : ` ${tail(piece)}`}`;
  });
}
