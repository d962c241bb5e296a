import { describeWhen, routes, routeUrl } from '@trails/contracts';
import { parse } from 'papaparse';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

let server, admin;

const mail = (from, to, date, subject, body, more = '') =>
  `From: ${from}\nTo: ${to}\nDate: ${date}\nSubject: ${subject}\n${more}\n${body}\n`;
const article = (outlet, date, body) => `${outlet}\n\nFIRE AT THE NORTHERN PIER\n\n${date}\n\n${body}\n`;

const [ORLA, IVO, MAUD] = [
  'Orla Quill <orla@quay.example>',
  'Ivo Brandt <ivo@quay.example>',
  'Maud Tern <maud@quay.example>',
];
const ASKED = 'Could you keep the northern berth free for the crate of violins, Ivo?';
const FIRE =
  'Firemen led by Maud Tern reached the burning warehouse on the northern pier at 4:15 pm, and carried out eleven crates of violins.';
const news = {
  'courier.txt': article('Harbour Courier', '6 March 2024', FIRE),
  'gazette.txt': article('Island Gazette', '6 March 2024', FIRE),
  'blog.txt':
    'Quay Voices\nLive from the harbour\n6 March 2024\n\n0940 - Orla Quill has unlocked the gate.\n',
  'history.txt': 'Brandt Haulage bought the warehouse in 1998.',
};
const letters = {
  'ask.eml': mail(
    ORLA,
    IVO,
    'Wed, 6 Mar 2024 17:00:00 +0100',
    'Berth',
    ASKED,
    'Message-ID: <1@quay.example>\n',
  ),
  'reply.eml': mail(
    IVO,
    `${ORLA}, ${MAUD}`,
    'Wed, 6 Mar 2024 11:30:00 -0500',
    'Re: Berth',
    `It is yours.\n\nOn 6 March 2024 at 11:00, Orla Quill wrote:\n> ${ASKED}`,
  ),
  'other.eml': mail(
    'Piet Holm <piet@ferry.example>',
    'Ada Holm <ada@ferry.example>',
    'Thu, 7 Mar 2024 09:00:00 +0100',
    'Re: Berth',
    'The ferry needs none.',
  ),
};

async function newCase(files) {
  const params = await server.addCase(admin);
  const documents = await admin.upload(params, files);
  const read = (route, query = {}, more = {}) => admin.api(route, { params: { ...params, ...more }, query });
  const events = async (query = {}) => (await read(routes.getChronology, query)).items;
  return {
    params,
    read,
    events,
    documentId: (name) => documents.find(({ names }) => names.includes(name)).id,
    times: async (query?) => (await events(query)).map(({ when }) => describeWhen(when)),
    change: (eventId, body) => admin.api(routes.changeEvent, { params: { ...params, eventId }, body }),
    edit: (edit) => admin.api(routes.addEdit, { params, body: { edit } }),
    async csv(route, query = {}) {
      const response = await fetch(server.url + routeUrl(route, { params, query }), {
        headers: admin.headers,
      });
      return parse<any>(await response.text(), { header: true, skipEmptyLines: true }).data;
    },
  };
}

beforeAll(async () => {
  server = await startTestServer();
  admin = await server.addPerson(await server.addWorkspace(), 'admin');
});
afterAll(() => server.close());

it('orders events by the times in the text, folds reprints, filters and exports', async () => {
  const { read, events, times, csv } = await newCase(news);
  expect(await times()).toEqual([
    '1998',
    '6 Mar 2024, 09:40 (zone unknown)',
    '6 Mar 2024, 16:15 (zone unknown)',
    '6 Mar 2024',
  ]);
  const [, fire] = await events({ show: 'timed' });
  expect(fire).toMatchObject({
    basis: 'text',
    words: '4:15 pm',
    quote: FIRE,
    assumptions: ['day'],
    reprintCount: 1,
  });
  expect(await times({ until: '2023' })).toEqual(['1998']);
  expect(await times({ q: 'gate' })).toEqual(['6 Mar 2024, 09:40 (zone unknown)']);
  // The original does not match, so its reprint stands for it.
  for (const file of ['courier', 'gazette'])
    expect(
      (await events({ q: `file:${file}`, show: 'timed' })).map(({ fragment }) => fragment.documentName),
    ).toEqual([`${file}.txt`]);

  const first = await read(routes.getChronology, { limit: 3 });
  const second = await read(routes.getChronology, { limit: 3, cursor: first.nextCursor });
  expect([first.items.length, second.items.length, second.nextCursor, first.total]).toEqual([3, 1, null, 6]);
  expect((await csv(routes.exportChronology)).map(({ date, reprints }) => [date, reprints])).toEqual([
    ['1998', '0'],
    ['2024-03-06T09:40', '0'],
    ['2024-03-06T16:15', '1'],
    ['2024-03-06', '1'],
  ]);
  expect((await refusalOf(events({ since: '2024', until: '2023-05' }))).detail).toMatch(/before it starts/);
});

it('puts a reply in another zone after its mail, and reads the thread with each message once', async () => {
  const { read, events, times, csv } = await newCase(letters);
  const inOrder = ['2024-03-06T17:00:00+01:00', '2024-03-06T11:30:00-05:00'];
  expect(await times({ until: '2024-03-06' })).toEqual([
    '6 Mar 2024, 17:00 (UTC+1)',
    '6 Mar 2024, 11:30 (UTC−5)',
  ]);
  expect((await read(routes.getTimeline, { period: '2024-03-06' })).items.map(({ date }) => date)).toEqual(
    inOrder,
  );

  const threads = await read(routes.listThreads);
  expect(threads.items.map(({ subject, messageCount }) => [subject, messageCount])).toEqual([
    ['Berth', 2],
    ['Re: Berth', 1],
  ]);
  const { items } = await read(routes.getThread, {}, { fragmentId: threads.items[0].id });
  expect(items.map(({ date, from, copyCount }) => [date, from.label, copyCount])).toEqual([
    [inOrder[0], 'Orla Quill', 1],
    [inOrder[1], 'Ivo Brandt', 0],
  ]);
  expect(items[0].fragments.map(({ text }) => text)).toEqual([expect.stringContaining(ASKED)]);
  expect((await csv(routes.exportMessages, { thread: items[1].id })).map(({ to }) => to)).toEqual([
    'Ivo Brandt',
    'Orla Quill; Maud Tern',
  ]);

  const pairs = async (query) =>
    (await read(routes.listExchanges, query)).items.map((each) => [
      each.from.label,
      each.to.label,
      each.count,
      each.backCount,
    ]);
  expect(await pairs({ from: 'Ivo Brandt' })).toEqual([
    ['Ivo Brandt', 'Orla Quill', 1, 1],
    ['Ivo Brandt', 'Maud Tern', 1, 0],
  ]);
  expect(await pairs({ from: 'Maud Tern' })).toEqual([]);
  expect(await pairs({ with: 'orla@quay.example', maxRecipients: 1 })).toEqual([
    ['Orla Quill', 'Ivo Brandt', 1, 0],
  ]);
  expect(await csv(routes.exportExchanges, { to: 'Maud Tern' })).toMatchObject([
    { from: 'Ivo Brandt', messages: '1' },
  ]);
  const senders = await read(routes.listCorrespondents, { role: 'sender' });
  expect(senders.items.map(({ label }) => label)).toEqual(['Ivo Brandt', 'Orla Quill', 'Piet Holm']);
  expect(
    (await events({ entity: senders.items[2].entityId })).map(({ fragment }) => fragment.documentName),
  ).toEqual(['other.eml']);
});

it('reads a mail log and a chat as messages, and a table of journeys as none', async () => {
  const { read } = await newCase({
    'log.csv': [
      'From,To,Date,Subject',
      'ivo@quay.example,"orla@quay.example, ivo@quay.example",2024-03-02 09:10,RE: Keys',
      'orla@quay.example,ivo@quay.example,2024-03-02 08:00,Keys',
    ].join('\n'),
    'journeys.csv': 'From,To,Date\nDover,Calais,2024-03-01\nCalais,Dover,2024-03-02',
    'chat.txt': [
      '13/03/2024, 10:00 - Piet Holm: Ready?',
      '13/03/2024, 10:00 - Piet Holm: Well?',
      '13/03/2024, 10:02 - Ada Holm: Yes',
    ].join('\n'),
  });
  expect((await read(routes.listThreads)).items.map(({ messageCount }) => messageCount)).toEqual([2, 3]);
  const { items } = await read(routes.listExchanges);
  expect(items).toHaveLength(4);
  expect(items[0]).toMatchObject({
    from: { label: 'Piet Holm' },
    to: { label: 'Ada Holm' },
    count: 2,
    backCount: 1,
  });
});

it('shares pins, corrections and added events live, and erases them with their evidence', async () => {
  const { params, events, times, change, documentId } = await newCase(news);
  const socket = await admin.socket();
  await socket.emitWithAck('case.join', params);
  const [bought, gate, fire] = await events();
  await change(fire.id, {
    isPinned: true,
    when: { date: '2024-03-05', partOfDay: 'night' },
    text: 'The fire',
  });
  await change(bought.id, { isDismissed: true });
  await until(() => socket.received.some(([, event]) => event.type === 'chronology.changed'));
  const add = (body) => admin.api(routes.addEvent, { params, body });
  await add({ when: { date: '2024-02' }, text: 'Keys are copied', fragmentId: gate.fragment.id });
  const own = await add({
    when: { date: '2024-04-01' },
    text: 'Our visit. They said Orla Quill has unlocked the gate.',
  });

  // The correction holds for the reprint too.
  expect(await times()).toEqual([
    'Feb 2024',
    '5 Mar 2024, night',
    '6 Mar 2024, 09:40 (zone unknown)',
    '6 Mar 2024',
    '1 Apr 2024',
  ]);
  expect((await events({ show: 'pinned' }))[1]).toMatchObject({
    id: fire.id,
    basis: 'analyst',
    foundWhen: fire.when,
    reprintCount: 1,
  });
  expect(await times({ show: 'dismissed' })).toEqual(['1998']);
  await admin.api(routes.resetEvent, { params: { ...params, eventId: bought.id } });
  expect(await times({ until: '2000' })).toEqual(['1998']);

  expect((await refusalOf(add({ when: { date: '0024-03-06' }, text: 'x' }))).detail).toMatch(
    /Did you mean 2024/,
  );
  expect((await refusalOf(change(own.id, { when: { date: '2024', until: '2023' } }))).detail).toMatch(
    /ends before/,
  );
  expect((await refusalOf(change(own.id, { text: null }))).status).toBe(400);

  for (const id of [documentId('blog.txt'), fire.fragment.documentId])
    await admin.api(routes.eraseDocument, {
      params: { ...params, documentId: id },
      body: { reason: 'Asked for' },
    });
  expect((await events({ show: 'pinned' })).map(({ text }) => text)).toEqual(['Our visit. [erased]']);
  expect(await server.sql('SELECT 1 FROM event_notes WHERE case_id = $1', [params.caseId])).toHaveLength(1);
});

it('folds a sentence that stands in unlike passages, and puts a quoted mail before the one that quotes it', async () => {
  const sold = 'The old warehouse on the northern pier was sold to Brandt Haulage in 1998.';
  const quoted = 'On 6 March 2024 at 23:00, Orla Quill wrote:\n> Who has the keys of the second van?';
  const { events } = await newCase({
    'one.txt': `${sold} Gulls nest on its roof, and the council wants them gone before summer comes.`,
    'two.txt': `Ferries no longer call, since dredging proved dear and passengers few. ${sold}`,
    'keys.eml': mail(IVO, ORLA, 'Wed, 6 Mar 2024 17:00:00 -0500', 'Re: Keys', `I have.\n\n${quoted}`),
  });
  expect((await events()).map(({ when, reprintCount }) => [when.date.slice(0, 16), reprintCount])).toEqual([
    ['1998', 1],
    ['2024-03-06T23:00', 0],
    ['2024-03-06T17:00', 0],
  ]);
});

it('keeps pinned, corrected and added events in the case file', async () => {
  const { params, events, change } = await newCase({ ...news, ...letters });
  const [bought, gate] = await events();
  await change(bought.id, { when: { date: '1999' }, isPinned: true });
  await change(gate.id, { isDismissed: true });
  await admin.api(routes.addEvent, { params, body: { when: { date: '2024-02' }, text: 'Keys are copied' } });
  const response = await fetch(server.url + routeUrl(routes.exportCase, { params }), {
    headers: admin.headers,
  });
  const file = await response.json();
  const imported = await admin.api(routes.importCase, { params, body: file });
  const copy = { ...params, caseId: imported.id };
  await until(async () => (await admin.api(routes.getCase, { params: copy })).documentCounts.pending === 0);
  const gist = (items) =>
    items.map(({ when, quote, text, isPinned, reprintCount }) => [when, quote, text, isPinned, reprintCount]);
  expect(gist((await admin.api(routes.getChronology, { params: copy })).items)).toEqual(gist(await events()));

  const broken = { ...file, events: [{ ...file.events[0], fragmentId: null }] };
  expect((await refusalOf(admin.api(routes.importCase, { params, body: broken }))).status).toBe(400);
});

it('clears a wrong date, queries a short year, and shows the ratings that apply to a source', async () => {
  const { params, read, times, edit, documentId } = await newCase({ 'blog.txt': news['blog.txt'] });
  const describe = (fields) =>
    edit({ kind: 'describe-document', documentId: documentId('blog.txt'), ...fields });
  await describe({ date: '2024-03-09', reliability: 0.25 });
  expect(await times({ show: 'timed' })).toEqual(['9 Mar 2024, 09:40 (zone unknown)']);
  await describe({ date: null });
  expect((await read(routes.listDocuments)).items[0]).toMatchObject({ date: null, reliability: 0.25 });
  expect(await read(routes.getChronology)).toMatchObject({ items: [], undated: 1 });
  expect((await read(routes.listSources)).items).toMatchObject([
    { reliability: null, ratings: [{ reliability: 0.25, documentCount: 1 }] },
  ]);

  expect((await refusalOf(describe({ date: '0024-03-06' }))).detail).toMatch(/Did you mean 2024/);
  const note = admin.api(routes.addNote, {
    params,
    body: { title: 'Seen', text: 'A van', date: '0024-03-06' },
  });
  expect((await refusalOf(note)).detail).toMatch(/Did you mean 2024/);
});
