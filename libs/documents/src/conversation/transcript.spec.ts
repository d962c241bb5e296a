import { paragraph, read, wordFile } from '../testing/files';
import { finder } from '../testing/mail';

const long = (topic: string) =>
  `I will tell you about the ${topic}, as far as I remember it today. `.repeat(30).trim();

it.each([
  ['Ms. Ida Holm (Harbour Master): ', 'The Chair: ', '\n\n', 'Ms. Ida Holm'],
  ['[00:12:03] IDA HOLM: ', '[00:12:01] SPEAKER 1: ', '\n', 'IDA HOLM'],
  ['Ida Holm   0:03\n', 'Per Ness   0:01\n', '\n\n', 'Ida Holm'],
  ['<v Ida Holm>', '<v Per Ness>', '\n\n', 'Ida Holm'],
  ['Ida van der Holm (12:03): ', 'Per: ', '\r\n', 'Ida van der Holm'],
])('knows the speaker in the middle of a long turn: %s', async (witness, chair, gap, source) => {
  const turns = [
    chair + long('rules'),
    witness + long('crane'),
    'The second paragraph is mine too. '.repeat(9),
    chair + long('break'),
    witness + long('key'),
  ];
  const file = turns.join(gap);
  const { passages } = await read('a.txt', file);
  const hers = passages.filter(({ text }) => /crane|key|mine too/.test(text));
  expect(hers.length).toBeGreaterThan(5);
  expect(passages.filter((passage) => passage.source === source)).toEqual(hers);
  for (const { text, locator } of passages)
    expect(file.split('\n')[locator.line - 1]).toContain(text.split('\n')[0].trim());
});

it('names the speakers of a transcript in Word', async () => {
  const turns = [
    `Per: ${long('rules')}`,
    `Ida: ${long('crane')}`,
    `Per: ${long('break')}`,
    `Ida: ${long('key')}`,
  ];
  const { passages } = await read('a.docx', wordFile(...turns.map((turn) => paragraph(turn))));
  expect(passages.map(({ source }) => source)).toEqual(
    passages.map(({ text }) => (/crane|key/.test(text) ? 'Ida' : 'Per')),
  );
});

it('keeps a bare answer with its question, and credits both speakers', async () => {
  const find = await finder(
    'a.txt',
    [
      'BY MR. NESS:',
      `Q. ${long('deed')} Did you sign it?`,
      'A. Yes.',
      `Q. ${long('van')}`,
      `A. ${long('key')}`,
    ].join('\n'),
  );
  expect(find('A. Yes.')).toMatchObject({
    text: expect.stringContaining('sign it?'),
    source: 'MR. NESS; THE WITNESS',
  });
  expect([find('van').source, find('key').source]).toEqual(['MR. NESS', 'THE WITNESS']);
});

it.each([
  'Vessel: Tern\nOwner: Ness Freight\nFlag: Norway\n\n',
  'Finding: We saw that the gate was open.\nRecommendation: You should lock it.\n\n',
  'Name: Ida Holm\nComment: I liked it, thank you.\nRemarks: Will you call?\n\n',
])('does not take labelled values for speakers: %j', async (record) => {
  const { passages } = await read('a.txt', record.repeat(8));
  expect(passages.filter(({ source }) => source)).toEqual([]);
});
