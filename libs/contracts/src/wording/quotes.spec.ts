import fc from 'fast-check';
import { aroundQuotes, splitAtQuotes } from './quotes';

const quoting = (text, spans) => ({
  quotes: spans.map(([start, end]) => ({ fragmentId: 'a', start, end, text: text.slice(start, end) })),
});

it('marks exactly the quoted characters, however the quotes overlap, and changes no text', () => {
  const spans = fc.array(fc.tuple(fc.nat(20), fc.nat(20)), { maxLength: 4 });
  const property = fc.property(fc.string({ minLength: 20 }), spans, (text, list) => {
    const pieces = splitAtQuotes({ id: 'a', text }, quoting(text, list));
    expect(pieces.join('')).toBe(text);
    expect(pieces.flatMap((piece, index) => Array(piece.length).fill(index % 2 === 1))).toEqual(
      Array.from(text, (_, at) => list.some(([start, end]) => start <= at && at < end)),
    );
  });
  fc.assert(property, { seed: 1 });
});

it('marks nothing in another fragment, or in a text that is no longer the one quoted', () => {
  const answer = quoting('Orla Quill drove.', [[0, 4]]);
  expect(splitAtQuotes({ id: 'b', text: 'Orla Quill drove.' }, answer)).toHaveLength(1);
  expect(splitAtQuotes({ id: 'a', text: '[erased]' }, answer)).toEqual(['[erased]']);
});

it('keeps the words around each quote, and says where it cut', () => {
  const filler = ' plain words'.repeat(30) + ' ';
  expect(aroundQuotes([filler, 'ONE', filler, 'TWO', '.'], 14).join('')).toBe(
    '… plain words ONE plain words … plain words TWO.',
  );
});
