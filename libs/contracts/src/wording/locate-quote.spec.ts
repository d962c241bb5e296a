import fc from 'fast-check';
import { locateQuote } from './locate-quote';

it('finds any stretch of a text, however it is spaced, and gives the words as the source has them', () => {
  const texts = fc.string({
    unit: fc.constantFrom('a', 'b', 'c', '😀', ' ', '\n', '\u00a0'),
    minLength: 1,
    maxLength: 40,
  });
  const squeeze = (text) => text.replace(/\s/g, '');
  fc.assert(
    fc.property(texts, fc.nat(20), fc.nat(20), (text, start, length) => {
      const quote = text
        .slice(start, start + length)
        .trim()
        .replace(/\s+/g, ' ');
      fc.pre(quote !== '');
      const span = locateQuote(text, quote);
      const found = text.slice(span.start, span.end);
      expect([squeeze(found), found]).toEqual([squeeze(quote), found.trim()]);
    }),
    { seed: 1 },
  );
});

it('finds neither other words nor nothing', () => {
  expect([locateQuote('paid cash', 'paid by card'), locateQuote('paid cash', ' ')]).toEqual([null, null]);
});
