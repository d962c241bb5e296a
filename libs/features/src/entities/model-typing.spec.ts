import { typeByModel } from './model-typing';

const person = (share) => [1 - share, 0, share, 0, 0];
const firm = [0, 0, 0, 1, 0];

test.each([
  ['Ken Stone', 'other', [person(0.85)], 'person'],
  ['Ken Stone', 'other', [person(1), person(0.3)], undefined],
  ['Ken Stone', 'place', [person(0.85), person(0.85)], undefined],
  ['Ken Stone', 'place', [person(1)], undefined],
  ['Ken Stone', 'place', [person(1), person(0.95)], 'person'],
  ['Zentrix', 'other', [firm], 'organisation'],
  ['IPO', 'other', [firm], undefined],
])('%s, found as %s, with the verdicts %j becomes %s', (label, type, verdicts, expected) => {
  expect(typeByModel({ label, type }, verdicts)).toBe(expected);
});
