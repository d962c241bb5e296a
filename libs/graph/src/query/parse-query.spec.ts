import fc from 'fast-check';
import { exactFilter, narrowQuery, parseQuery, phraseQuery, queryFault } from '.';

const words = (text) => ({ kind: 'words', text });

it('binds NOT most tightly, then AND, then OR', () => {
  expect(parseQuery('a b OR c AND NOT d -e')).toEqual({
    kind: 'or',
    parts: [
      words('a b'),
      {
        kind: 'and',
        parts: [words('c'), { kind: 'not', part: words('d') }, { kind: 'not', part: words('e') }],
      },
    ],
  });
});

it.each(['this or that and not', '(555) 123-4567', 'Re: 17:00 - ORDER http://example.org/a', 'well-known'])(
  'takes %s for plain words',
  (text) => expect(parseQuery(text)).toEqual(words(text)),
);

it.each([
  ['van (pier OR quay', 5, 'never closed'],
  ['van) pier', 4, 'never opened'],
  ['van "second pier', 5, 'never closed'],
  ['van OR', 5, 'OR needs a word after'],
  ['AND van', 1, 'AND needs a word before'],
  ['van () pier', 5, 'hold nothing'],
  ['van from: ada', 10, 'needs a value'],
  ['before:2023-02-29', 8, 'needs a date'],
  ['v*n', 2, 'only end a word'],
  ['"a b"~x', 6, 'number of words'],
  ['quill~3', 6, 'at most 2'],
  ['('.repeat(1000), 21, 'deep at most'],
  ['a '.repeat(201), 401, '200 words'],
])('says where %.20s goes wrong', (text, character, cause) => {
  expect(queryFault(text)?.message).toMatch(new RegExp(`^At character ${character}: .*${cause}`));
});

it('reads any text, or names a place within it', () => {
  const piece = fc.constantFrom(...'a|b| | |(|)|"|“|»|-|~|*|1|\\|OR|AND|NOT|to:|='.split('|'));
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => (queryFault(text)?.offset ?? 0) <= text.length),
    { seed: 1, numRuns: 3000 },
  );
});

it('writes any value so that it is read back as it was', () => {
  const values = fc
    .string({ unit: fc.constantFrom(...'a "“”\\(*-\n') })
    .filter((value) => value.trim() !== '');
  fc.assert(
    fc.property(values, (value) => {
      expect(parseQuery(phraseQuery(value))).toEqual({ kind: 'phrase', text: value });
      expect(parseQuery(narrowQuery('a OR b', exactFilter('source', value)))).toMatchObject({
        parts: [{ kind: 'or' }, { value, isExact: true }],
      });
    }),
    { seed: 1 },
  );
});
