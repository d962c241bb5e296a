import { Citations } from './citations';
import { exhibitPath } from './exhibits';

const passage = (id, text, more?) => [id, { id, text, locator: { page: 2 }, ...more }];

test('a citation follows its words into a new reading, and is flagged where they did not survive it', () => {
  const citations = new Citations(
    new Map([
      passage('aa-old', 'Paid 100 in c4sh', { superseded: true, currentId: 'aa-new' }),
      passage('aa-new', 'Paid\n100 in cash'),
      passage('aa-lost', 'A page footer', { superseded: true }),
    ]),
  );
  const followed = { number: 1, documentId: 'aa', fragmentId: 'aa-new', label: 'Exhibit 1, page 2' };
  expect([citations.cite('aa-old', 'Paid 100'), citations.cite('aa-new')]).toEqual([followed, followed]);
  citations.cite('aa-old', 'in c4sh');
  citations.cite('aa-lost', 'footer');
  citations.cite('bb-none');
  expect([...citations.flags]).toEqual([
    '[1] These words are not in the cited passage as it now reads.',
    '[2] Its document has been read again, and no longer yields this passage.',
    '[3] The case holds no such passage.',
  ]);
});

test.each([
  ['mail/Отчёт 2024.pdf', 'exhibits/007-Otchet-2024.pdf'],
  ['..\\..\\a:b\n.txt', 'exhibits/007-a-b-.txt'],
  ['..', 'exhibits/007-file'],
  [`${'x'.repeat(300)}.eml`, `exhibits/007-${'x'.repeat(76)}.eml`],
])('an exhibit gets a plain path in its folder (%#)', (name, path) => {
  expect(exhibitPath(7, name)).toBe(path);
});
