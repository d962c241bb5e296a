import { nodesIn, plainText, reportContentSchema } from '@trails/contracts';
import fc from 'fast-check';
import { mergeReports } from './merge';

const paragraph = (text) => ({ type: 'paragraph', ...(text && { content: [{ type: 'text', text }] }) });
const item = (text) => ({ type: 'listItem', content: [paragraph(text)] });
/** `|` parts paragraphs, and `*` the items of a list. */
const report = (text) =>
  reportContentSchema.parse({
    type: 'doc',
    content: text
      .split('|')
      .map((block) =>
        block.includes('*') ? { type: 'bulletList', content: block.split('*').map(item) } : paragraph(block),
      ),
  });
const merge = (base, mine, theirs) =>
  mergeReports({ base: report(base), mine: report(mine), theirs: report(theirs) });
const show = ({ content }) =>
  content.map((block) => (block.type === 'clash' ? '!' : plainText(block))).join('|');

test.each([
  ['different paragraphs', 'a|b', 'a x|b', 'a|b y', 'a x|b y'],
  [
    'different words of one paragraph',
    'she took it',
    'Orla took it',
    'she took the crate',
    'Orla took the crate',
  ],
  ['a split beside an edit', 'one two. three', 'one two.| three', 'first two. three', 'first two.| three'],
  ['two beginnings', '', 'mine', 'theirs', 'theirs mine'],
  ['two new paragraphs', 'a', 'a|mine', 'a|theirs', 'a|theirs|mine'],
  ['the same change', 'a', 'a b', 'a b', 'a b'],
  ['two items of a list', 'a*b', 'a x*b', 'a*b*c', 'a x\nb\nc'],
  ['the same word', 'z|paid 100|z', 'z|paid 1000|z', 'z|paid 1005|z', 'z|paid 1005|!|paid 1000|z'],
  ['the same word, among other changes', 'a|b 1|c', 'a x|b 2|c|d', 'a|b 3|c y', 'a x|b 3|!|b 2|c y|d'],
  ['an edit inside a deletion', 'a|b c', 'a|b new c', 'a', 'a|!|b new c'],
  ['two deletions that leave nothing', 'a|b', 'a', 'b', ''],
])('merges %s', (_, base, mine, theirs, expected) => {
  expect(show(merge(base, mine, theirs))).toBe(expected);
});

test('whatever two people do, the result is a report that holds every word that either typed or both kept', () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', 'word', 'word', '|', '*')), {
    maxLength: 6,
  });
  const edit = (base, changes, who) => {
    const pieces = [...base];
    for (const [index, [at, removed, added]] of changes.entries())
      pieces.splice(at % (pieces.length + 1), removed, added === 'word' ? `${who}${index} ` : added);
    return pieces;
  };
  const base = ['b0 ', 'b1 ', 'b2 ', '|', 'b3 ', '*', 'b4 ', 'b5 ', '|', 'b6 '];
  fc.assert(
    fc.property(edits, edits, (myEdits, theirEdits) => {
      const [mine, theirs] = [edit(base, myEdits, 'm'), edit(base, theirEdits, 't')];
      const merged = merge(base.join(''), mine.join(''), theirs.join(''));
      expect(JSON.stringify(reportContentSchema.parse(merged))).toBe(JSON.stringify(merged));
      const words = plainText(merged).split(/\s+/).filter(Boolean);
      const due = [...mine, ...theirs].filter(
        (piece) =>
          /^[mt]/.test(piece) || (/^b/.test(piece) && mine.includes(piece) && theirs.includes(piece)),
      );
      expect(words).toEqual(expect.arrayContaining(due.map((piece) => piece.trim())));
      if (![...nodesIn(merged)].some(({ type }) => type === 'clash'))
        expect(words.filter((word) => /^[mt]/.test(word))).toHaveLength(
          due.filter((piece) => /^[mt]/.test(piece)).length,
        );
    }),
    { seed: 18, numRuns: 500 },
  );
});
