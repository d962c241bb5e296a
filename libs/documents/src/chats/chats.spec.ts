import { read, texts } from '../testing/files';

async function messages(name: string, content: unknown) {
  const { passages, text } = await read(
    name,
    typeof content === 'string' ? content : JSON.stringify(content),
  );
  for (const { locator, text: held } of passages) expect(text.slice(locator.start, locator.end)).toBe(held);
  return passages;
}
const said = async (name: string, content: unknown) =>
  (await messages(name, content)).map(({ source, date, text }) => [source, date, text]);

describe('WhatsApp', () => {
  it.each([
    '13/03/2024, 21:01 - ',
    '3/13/24, 9:01\u202fPM - ',
    '\u200e[3/13/24, 9:01:00\u202fPM] ',
    '[13.03.24, 21:01:00] ',
    '13.03.24, 9:01 abends - ',
    '13/3/24, 9:01 p.\u00a0m. - ',
    '13-03-2024 21:01 - ',
    '13/03/2024,\u00a021:01\u00a0-\u00a0',
    '13/03/2024 à 21:01 - ',
    '13.3.2024 klo 21.01 - ',
    '[2024-03-13 21:01:00] ',
    '2024. 3. 13. 오후 9:01 - ',
    '2024/3/13 下午9:01 - ',
    '١٣\u200f/٣\u200f/٢٠٢٤، ٩:٠١ م - ',
    '13/3/2567 21:01 - ',
    '13/03/2024, 21:01:00: ',
    '[21:01, 13/03/2024] ',
  ])('reads the time in %j', async (stamp) => {
    const chat = `${stamp}Ida created group "Pier: nine"\n${stamp}Ida Holm: Two lines:\n\nBring: keys\n${stamp}+47 555 01 234: Yes\n`;
    const date = '2024-03-13T21:01:00';
    const passages = await messages('_chat.txt', chat);
    expect(passages.map(({ source }) => source)).toEqual([undefined, 'Ida Holm', '+47 555 01 234']);
    expect(passages).toMatchObject([
      { date },
      { date, text: expect.stringMatching(/Bring: keys$/), recipients: ['+47 555 01 234'] },
      { date, locator: { line: 5 }, thread: passages[1].thread },
    ]);
  });

  it.each([
    ['01/02/2024 13/02/2024', '2024-02-01'],
    ['01/02/2024 01/13/2024', '2024-01-02'],
    ['05/02/2024 01/03/2024', '2024-02-05'],
    ['02/05/2024 03/01/2024', '2024-02-05'],
    ['01.02.2024 02.02.2024', '2024-02-01'],
    ['01/02/2024 02/02/2024', undefined],
  ])('settles day and month in %s, or says that it cannot', async (days, first) => {
    const { passages, warnings } = await read(
      'a.txt',
      days
        .split(' ')
        .map((day) => `${day}, 09:01 - Ida: Hello\n`)
        .join(''),
    );
    expect(passages[0].date?.slice(0, 10)).toBe(first);
    expect(warnings).toEqual(first ? [] : [expect.stringContaining('"01/02/2024" could have')]);
  });

  it("credits an iPhone's opening notice to nobody", async () => {
    const chat = '[13.03.24, 21:01:00] Ida: \u200eMessages are encrypted.\n[13.03.24, 21:02:00] Ida: Hello';
    expect((await messages('_chat.txt', chat)).map(({ source }) => source)).toEqual([undefined, 'Ida']);
  });

  it('does not take a log for a chat', async () => {
    const log = '[2024-03-13 21:01:00] INFO: started\n[2024-03-13 21:01:02] ERROR: stopped';
    expect(await said('a.log', log)).toEqual([[undefined, undefined, log]]);
  });
});

describe('Telegram', () => {
  const message = {
    type: 'message',
    date: '2024-03-13T09:01:00',
    date_unixtime: '1710316860',
    from: 'Ida',
    from_id: 'user1',
  };
  const chat = {
    name: 'Pier',
    id: 4,
    messages: [
      {
        ...message,
        text: ['See ', { type: 'text_link', text: 'this', href: 'https://x.example' }],
        file_name: 'deed.pdf',
      },
      { ...message, forwarded_from: 'Oda', text: 'Paid.' },
    ],
  };

  it('reads a chat with its links, files and forwarded messages', async () => {
    expect(await messages('result.json', chat)).toMatchObject([
      {
        text: 'Ida: See this (https://x.example)\n[file name: deed.pdf]',
        source: 'Ida',
        date: '2024-03-13T09:01:00+01:00',
        title: 'Pier',
      },
      { source: 'Oda', isQuoted: true },
    ]);
  });

  it("keeps the contacts in an account's export", async () => {
    const account = {
      contacts: { list: [{ first_name: 'Per', phone_number: '555' }] },
      chats: { list: [chat] },
    };
    expect((await messages('result.json', account)).at(-1).text).toMatch(/Per.*555/);
  });

  it('reads its HTML, where a run of messages names the sender once', async () => {
    const box = (kind: string, inner: string) =>
      `<div class="message default clearfix ${kind}"><div class="body"><div class="pull_right date details" title="13.03.2024 09:01:00 UTC+01:00">09:01</div>${inner}</div></div>`;
    const page =
      '<div class="message service" id="message-1"><div class="body details">13 March 2024</div></div>' +
      box('', '<div class="from_name">Ida</div><div class="text">One</div>') +
      box(
        'joined',
        '<div class="forwarded body"><div class="from_name">Oda <span class="date details" title="01.02.2024 08:00:00"> 01.02.2024</span></div><div class="text">Two</div></div>',
      ) +
      box('joined', '<div class="media_wrap"><a href="files/deed.pdf"></a></div>');
    expect(await said('messages.html', page)).toEqual([
      ['Ida', '2024-03-13T09:01:00+01:00', 'Ida: One'],
      ['Oda', '2024-02-01T08:00:00', 'Ida forwarded from Oda (2024-03-13T09:01:00+01:00): Two'],
      ['Ida', '2024-03-13T09:01:00+01:00', 'Ida: [files/deed.pdf]'],
    ]);
  });
});

describe('Facebook', () => {
  const escaped = (value: unknown) =>
    Buffer.from(JSON.stringify(value))
      .toString('latin1')
      .replace(/[\x80-\xff]/g, (byte) => `\\u00${byte.charCodeAt(0).toString(16)}`);

  it('mends its escapes, and puts the oldest message first', async () => {
    const file = escaped({
      participants: [{ name: 'Søren' }, { name: 'Ida' }],
      messages: [
        { sender_name: 'Ida', timestamp_ms: 1710320560900, photos: [{ uri: 'a.jpg' }] },
        { sender_name: 'Søren', timestamp_ms: 1710320460000, content: 'Да 👍' },
      ],
    });
    expect(await said('message_1.json', file)).toEqual([
      ['Søren', '2024-03-13T09:01:00Z', 'Søren: Да 👍'],
      ['Ida', '2024-03-13T09:02:40Z', 'Ida: [photos: uri a.jpg]'],
    ]);
    expect(await said('again.json', JSON.parse(file))).toEqual(await said('message_1.json', file));
    expect(await texts('posts.json', escaped([{ text: 'På kaia' }]))).toEqual(['På kaia']);
    expect(await texts('a.json', String.raw`[{"text":"\u00c3\u00a5 is how \u00e5 breaks"}]`)).toEqual([
      'Ã¥ is how å breaks',
    ]);
  });

  it('reads its HTML', async () => {
    const page =
      '<div class="pam _a6-g"><div class="_2ph_ _a6-h">Ida</div><div class="_a6-p"><div>Paid.</div></div><div class="_3-94 _a6-o">Mar 13, 2024 9:01:00pm</div></div>';
    expect(await said('message_1.html', page)).toEqual([['Ida', '2024-03-13T21:01:00', 'Ida: Paid.']]);
  });
});

it('reads a day of Slack with its names, links and threads', async () => {
  const thread = '1710320460.000100';
  const passages = await messages('2024-03-13.json', [
    {
      type: 'message',
      user: 'U1',
      ts: thread,
      thread_ts: thread,
      text: '<@U2> see <https://x.example|this> &amp; pay',
      user_profile: { real_name: 'Ida' },
    },
    {
      type: 'message',
      user: 'U2',
      ts: '1710320470.000100',
      text: '',
      files: [{ name: 'deed.pdf' }],
      user_profile: { real_name: 'Per' },
    },
    { type: 'message', user: 'U1', ts: '1710320480.000100', thread_ts: thread, text: 'Now' },
  ]);
  expect(passages).toMatchObject([
    { text: 'Ida: @Per see this (https://x.example) & pay', date: '2024-03-13T09:01:00Z' },
    { text: 'Per: [file: deed.pdf]' },
    { source: 'Ida', thread: passages[0].thread },
  ]);
  expect(passages[1].thread).not.toBe(passages[0].thread);
});

it.each([
  ['chat.md', '[2024-03-13 09:01:00] Ida: Paid.\n', ''],
  [
    'Ida.txt',
    'Conversation: Ida\n\nFrom: Ida\nType: incoming\nSent: Wed, 13 Mar 2024 09:01:00 +0100\n\nPaid.\n',
    '+01:00',
  ],
  [
    'data.json',
    '{"date":"2024-03-13T09:01:00.120000","sender":"Ida","body":"Paid.","quote":"","sticker":""}\n'.repeat(2),
    '',
  ],
  [
    'messages.json',
    [{ conversationId: 'c', sent_at: 1710320460000, type: 'incoming', source: 'Ida', body: 'Paid.' }],
    'Z',
  ],
  [
    'main.jsonl',
    '{"recipient":{"id":"2","contact":{"profileGivenName":"Ida"}}}\n{"chatItem":{"chatId":"1","authorId":"2","dateSent":"1710320460000","standardMessage":{"text":{"body":"Paid."}}}}',
    'Z',
  ],
])("reads Signal's %s", async (name, content, zone) => {
  expect((await said(name, content)).at(-1)).toEqual([
    'Ida',
    `2024-03-13T09:01:00${zone}`,
    expect.stringMatching(/Paid\.$/),
  ]);
});
