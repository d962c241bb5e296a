import fc from 'fast-check';
import { excerpt, splitAtMatches } from './highlight';

const matches = (text, words) => splitAtMatches(text, words).filter((_, index) => index % 2 === 1);

it('marks whole words and their short endings, not parts of other words', () => {
  expect(matches('Parties tied the Ties; a tiebreaker', ['tie'])).toEqual(['tied', 'Ties']);
  expect(matches('排放二氧化碳的工厂', ['二氧化碳'])).toEqual(['二氧化碳']);
});

it('never changes the text, whatever the words', () => {
  const words = fc.array(fc.string({ maxLength: 3 }));
  fc.assert(
    fc.property(fc.string(), words, (text, list) => splitAtMatches(text, list).join('') === text),
    { seed: 1 },
  );
});

it('cuts a long passage so that its first match shows, and says that it cut', () => {
  const filler = 'plain words '.repeat(60);
  expect(excerpt(`${filler}violins ${filler}`, ['violin'], 200)).toMatch(/^… .*violins.* …$/);
  expect(excerpt('short', [], 200)).toBe('short');
});
