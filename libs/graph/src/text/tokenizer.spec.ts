import fc from 'fast-check';
import { tokenize } from './tokenizer';
import { GAP_SENTENCE, gapBefore, wordOf } from './tokens';

function termsOf(text) {
  const { tokens, terms } = tokenize(text);
  return Array.from(tokens, (token) => terms[wordOf(token)]).filter(Boolean);
}

describe('tokenize', () => {
  it.each([
    ['inflections', 'The employees were arrested', 'an employee arrests'],
    ['accents and case', 'CAFÉ Zürich Straße', 'cafe zurich strasse'],
    ['composed and decomposed letters', 'naïve', 'nai\u0308ve'],
    ['ligatures', 'ﬁnancial oﬃce', 'financial office'],
    ['a hyphen at a line end', 'the investi-\ngation', 'the investigation'],
    ['a soft hyphen', 'investi\u00adgation', 'investigation'],
    ['full-width letters', 'ＡＢＣ１２３', 'abc123'],
    ['possessives', 'Vann’s car', 'Vann car'],
    ['Russian cases', 'сотрудники компании', 'сотрудник компания'],
    ['the Arabic article and vowel marks', 'الشَّرِكَة', 'شركة'],
  ])('sees through %s', (_, one, other) => {
    expect(termsOf(one)).toEqual(termsOf(other));
    expect(termsOf(one)).not.toEqual([]);
  });

  it.each([
    ['二氧化碳', '大气中的二氧化碳浓度上升'],
    ['서울', '그는 서울에서 일한다'],
    ['東京', '彼は東京に住んでいる'],
  ])('finds %s inside unspaced text', (word, text) => {
    expect(termsOf(text)).toEqual(expect.arrayContaining(termsOf(word)));
  });

  it('keeps the acronym US but drops the pronoun', () => {
    expect(termsOf('the US told us')).toEqual(['us', 'told']);
  });

  it('ends no sentence at an initial or a title', () => {
    const { tokens } = tokenize('Dr. B. Reeves left. He returned.');
    expect(Array.from(tokens, (token) => gapBefore(token) === GAP_SENTENCE)).toEqual([
      true,
      false,
      false,
      false,
      true,
      false,
    ]);
  });

  it('gives every letter and digit to one token, spelled as in the text', () => {
    fc.assert(
      fc.property(
        fc.string({ unit: fc.constantFrom(..."abABO0129 ,.-+()/'"), maxLength: 400, size: 'max' }),
        (text) => {
          const { tokens, spellings } = tokenize(text);
          const spelled = Array.from(tokens, (token) => spellings[wordOf(token)]);
          expect(spelled.join('').replace(/\W/g, '')).toBe(text.replace(/\W/g, ''));
          expect(spelled.filter((spelling) => !text.includes(spelling))).toEqual([]);
        },
      ),
      { seed: 1 },
    );
  });
});
