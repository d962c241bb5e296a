import { read, texts } from '../testing/files';

const lines = (...records: object[]) => records.map((record) => JSON.stringify(record)).join('\n');

describe('JSON Lines', () => {
  it('keeps an ordinary passage whole, with its id and source but no other metadata', async () => {
    const text = 'A sentence of some length. '.repeat(140);
    const metadata = { date: '2023/05/20 (Sat) 02:21', source: 'The Post', answer: 'secret' };
    const { passages } = await read(
      'corpus.jsonl',
      lines({ _id: 7, title: 'Quay', text, metadata }, { _id: 'b', title: 'Port' }),
    );
    expect(passages).toEqual([
      {
        key: '7',
        title: 'Quay',
        text,
        date: '2023-05-20T02:21:00',
        source: 'The Post',
        locator: expect.objectContaining({ line: 1 }),
      },
      { key: 'b', title: 'Port', text: 'Port', locator: expect.objectContaining({ line: 2 }) },
    ]);
  });

  it('keeps the other fields of a message, and reads a record with no text as a row', async () => {
    const content = lines(
      { from: 'Ida', to: ['Per', 'Liv'], body: 'At noon.' },
      { badge: { door: 4, name: 'Per' } },
    );
    expect(await texts('a.jsonl', content)).toEqual([
      'from: Ida; to: Per, Liv\nAt noon.',
      'badge.door: 4; badge.name: Per',
    ]);
  });

  it('loses no field to a likelier source, to metadata or to a date that it cannot read', async () => {
    const content = lines(
      { source: 'Chat', author: 'Ida Holm', date: '2024-03-01', text: 'One.' },
      {
        source: { name: 'The Post' },
        date: 'last spring',
        metadata: { title: 'T', to: 'Per' },
        text: 'Two.',
      },
      { _id: { $oid: '65e1' }, from: 'Liv', text: 'Three.' },
    );
    expect(await texts('a.jsonl', content)).toEqual([
      'author: Ida Holm\nOne.',
      'source.name: The Post; date: last spring; metadata.to: Per\nTwo.',
      'from: Liv\nThree.',
    ]);
  });

  it.each(['', '\n{}'])('keeps every digit of a long number (%j)', async (rest) => {
    const record = '{"card": 9234567890123457, "sum": 0, "sum": 12.5, "to": [-12345678901234567891]}';
    expect(await texts('a.json', record + rest)).toEqual([
      'card: 9234567890123457; sum: 12.5; to: -12345678901234567891',
    ]);
  });

  it('keeps a damaged line as text, and says which', async () => {
    const { passages, warnings } = await read('a.jsonl', '{"text":"one"},\n\n{"text":"tw');
    expect(passages.map(({ text }) => text)).toEqual(['one', '{"text":"tw']);
    expect(warnings).toEqual([expect.stringMatching(/^Line 3 is not JSON/)]);
  });

  it.each(['[\n{"text":"one"},\n{"text":"two"}\n]', '{"items":[{"text":"one"},{"text":"two"}]}'])(
    'reads %j',
    async (content) => {
      expect(await texts('a.jsonl', content)).toEqual(['one', 'two']);
    },
  );
});

describe('a case file', () => {
  const link = { from: 'a', to: 'b', type: 'contradicts', strength: 0.5, reason: 'The times differ' };
  const fragments = [
    { id: 'a', text: 'At noon.\0', reliability: 0.4 },
    { id: 'b', text: 'At night.' },
  ];
  const file = (changes: object) =>
    JSON.stringify(
      { format: 'pheromone-trails-case', version: 1, title: 'T', fragments, links: [link], ...changes },
      null,
      1,
    );

  it('brings its fragments and links', async () => {
    expect(await read('a.json', file({}))).toMatchObject({
      passages: [{ key: 'a', text: 'At noon.', reliability: 0.4 }, { key: 'b' }],
      links: [link],
    });
  });

  it.each([
    [file({ version: 3 }), /version 3/],
    [file({ fragments: [{ id: 'a', text: 'x', date: '1/2/2024' }] }), /fragments\.0\.date.*YYYY-MM-DD/],
    [file({}).slice(0, -20), /not valid JSON/],
  ])('is refused with the cause (%#)', async (content, message) => {
    await expect(read('a.json', content)).rejects.toThrow(message);
  });
});
