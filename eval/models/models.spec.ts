import { matchesAsSubstring } from './answer';
import { hasBothSides, showsRefutation, stanceFigures } from './stance';

const mapOf = (object) => new Map(Object.entries(object));

it('matches an answer as a substring, whatever its case, articles and punctuation', () => {
  expect(matchesAsSubstring('It is the U.S.A., I think', ['France', 'USA'])).toBe(true);
  expect(matchesAsSubstring('United', ['United Kingdom', 'The'])).toBe(false);
});

it('counts unjudged passages as missed, and unlabelled ones as wrong only in strict precision', () => {
  const outcome = {
    labels: mapOf({ a: 'refutes', b: 'supports', c: 'refutes', d: 'refutes', e: 'refutes' }),
    stances: mapOf({ a: 'contradicts', b: 'contradicts', x: 'contradicts', c: 'neutral' }),
    shown: mapOf({ b: 'contradicts', c: 'possible-conflict' }),
  };
  expect(stanceFigures([outcome], 'contradicts', 'refutes')).toEqual({
    precision: 1 / 2,
    strictPrecision: 1 / 3,
    recall: 1 / 4,
  });
  expect(hasBothSides(outcome)).toBe(true);
  expect(showsRefutation(outcome, ['contradicts'])).toBe(false);
  expect(showsRefutation(outcome, ['contradicts', 'possible-conflict'])).toBe(true);
});
