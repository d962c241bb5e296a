import { routes, routeUrl } from '@trails/contracts';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';
import { holdLock } from '../testing/warden';

const mail = (from, to, date, text) =>
  `From: ${from}\nTo: ${to}\nDate: ${date}\nSubject: Keys\nMessage-ID: <${date.length}${text.length}@example.org>\n\n${text}\n`;
const files = {
  'staff.csv':
    'First name,Last name,Town,Email\nOrla,Quill,Brindlemouth,oq@brandt.example\nTomas,Reyl,Brindlemouth,tr@brandt.example\n',
  'late.eml': mail(
    'oq@brandt.example',
    'tr@brandt.example',
    'Mon, 4 Mar 2024 11:30:00 -0500',
    'The keys are in the van.',
  ),
  'early.eml': mail(
    'tr@brandt.example',
    'oq@brandt.example',
    'Mon, 4 Mar 2024 17:00:00 +0100',
    'Where are the keys?',
  ),
  'roster.txt': 'Orla Quill drives for Brandt Haulage Ltd, and calls +44 20 7946 0958 each night.',
  'choir.txt': 'The soprano Orla Quill sang at the harvest service.',
  'review.txt': 'Critics praised Orla Quil for her singing.',
  'tip.txt': 'Ask about the grey heron, who has the second key.',
  'chat.txt': 'Somebody said that oqster was at the pier with Tomas Reyl.',
};

let server, admin;
beforeAll(async () => {
  server = await startTestServer();
  admin = await server.addPerson(await server.addWorkspace(), 'admin');
});
afterAll(() => server.close());

async function open(params?) {
  if (!params) await admin.upload((params = await server.addCase(admin)), files);
  const call = (route, { query, body, ...more } = {}) =>
    admin.api(route, { params: { ...params, ...more }, query, body });
  const list = async (query?) => (await call(routes.listEntities, { query })).items;
  const idOf = async (named) => (await list({ named }))[0].id;
  const mentions = async (entityId, query?) =>
    (await call(routes.listEntityMentions, { entityId, query })).items;
  const filesOf = async (entityId, query?) =>
    (await mentions(entityId, query)).map(({ documentName }) => documentName);
  const merge = async (entityId, body) => call(routes.mergeEntities, { entityId, body });
  const splitOffSinger = async () => {
    const entityId = await idOf('Orla Quill');
    const fragmentIds = (await mentions(entityId))
      .filter(({ text }) => /soprano/.test(text))
      .map(({ id }) => id);
    await call(routes.splitEntity, { entityId, body: { fragmentIds, qualifier: 'the singer' } });
    return (await list()).find(({ qualifier }) => qualifier).id;
  };
  const erase = async (name) => {
    const { id } = (await call(routes.listDocuments)).items.find(({ names }) => names[0] === name);
    await call(routes.eraseDocument, { documentId: id });
  };
  return { params, call, list, idOf, mentions, filesOf, merge, splitOffSinger, erase };
}

it("gives an entity's spellings, facts, mail, ties and mentions in time order", async () => {
  const { call, idOf, filesOf, params } = await open();
  const entityId = await idOf('oq@brandt.example');
  const profile = await call(routes.getEntity, { entityId });

  expect(profile).toMatchObject({
    label: 'Orla Quill',
    type: 'person',
    mentionCount: 5,
    facts: [
      {
        documentName: 'staff.csv',
        cells: expect.arrayContaining([{ column: 'Town', value: 'Brindlemouth' }]),
      },
    ],
    mail: {
      sent: 1,
      received: 1,
      correspondents: [{ entity: { label: 'Tomas Reyl' }, sent: 1, received: 1 }],
    },
  });
  const tie = profile.ties.find(({ entity }) => entity.label === 'Tomas Reyl');
  expect(tie).toMatchObject({ entity: { mentionCount: 4 }, sharedCount: 2 });
  expect(await filesOf(entityId, { with: tie.entity.id })).toEqual(['early.eml', 'late.eml']);
  expect(await filesOf(entityId, { part: 'sent' })).toEqual(['late.eml']);
  const { related } = await call(routes.listMentions, { query: { name: 'Tomas Reyl' } });
  expect(related.find(({ name }) => name === 'Brindlemouth')).toMatchObject({
    fragmentCount: 2,
    sharedCount: 1,
  });
  const csv = await (
    await fetch(server.url + routeUrl(routes.exportEntities, { params }), { headers: admin.headers })
  ).text();
  expect(csv).toContain(`"${entityId}","Orla Quill",,"person","structure",5,"Orla Quill; oq@brandt.example"`);
});

it('retypes, hides and shows, and offers a duplicate until it is refused or merged', async () => {
  const { call, list, idOf, merge } = await open();
  const [entityId, otherId] = [await idOf('Orla Quill'), await idOf('Orla Quil')];
  const offered = async () => (await call(routes.listDuplicates)).items.map(({ other }) => other.label);
  await call(routes.changeEntity, { entityId: otherId, body: { type: 'place' } });
  await call(routes.changeEntity, { entityId: otherId, body: { isHidden: true } });
  expect(await list({ q: 'quil' })).toMatchObject([{ id: entityId }]);
  expect(await list({ type: 'hidden' })).toMatchObject([{ id: otherId, type: 'place', typedBy: 'analyst' }]);

  await call(routes.changeEntity, { entityId: otherId, body: { isHidden: false, type: null } });
  expect(await offered()).toEqual(['Orla Quil']);
  await call(routes.refuseDuplicate, { entityId, body: { otherId } });
  expect(await offered()).toEqual([]);

  const { editId } = await merge(entityId, { entityIds: [otherId] });
  expect(await call(routes.getEntity, { entityId: otherId })).toMatchObject({
    id: entityId,
    mentionCount: 6,
  });
  await call(routes.undoEdit, { editId });
  expect(await call(routes.getEntity, { entityId: otherId })).toMatchObject({ id: otherId, mentionCount: 1 });
});

it('merges a spelling into a namesake, for the pages and for runs, and drops that with the namesake', async () => {
  const { call, idOf, filesOf, mentions, merge, splitOffSinger, erase } = await open();
  const [driver, singer] = [await idOf('Orla Quill'), await splitOffSinger()];
  await merge(singer, { entityIds: [await idOf('Orla Quil')] });

  expect((await filesOf(singer)).sort()).toEqual(['choir.txt', 'review.txt']);
  expect(await filesOf(driver)).not.toContain('review.txt');
  expect(await call(routes.getEntity, { entityId: singer })).toMatchObject({
    qualifier: 'the singer',
    namesakes: [{ id: driver }],
  });
  const via = (await mentions(singer))[0].id;
  expect((await call(routes.listMentions, { query: { name: 'Orla Quill', via } })).total).toBe(2);
  expect((await refusalOf(merge(singer, { entityIds: [driver] }))).status).toBe(409);

  await erase('choir.txt');
  expect(await filesOf(driver)).not.toContain('review.txt');
});

it('merges a nickname in lower case, refuses one that occurs nowhere, and erases only the spelling that is gone', async () => {
  const { call, idOf, filesOf, merge, erase } = await open();
  const entityId = await idOf('Orla Quill');
  const absent = { edit: { kind: 'merge-names', names: ['Orla Quill', 'nightjar'] } };
  expect(await refusalOf(call(routes.addEdit, { body: absent }))).toMatchObject({
    status: 422,
    detail: expect.stringContaining('"nightjar" occurs nowhere'),
  });

  await merge(entityId, { spellings: ['grey heron', 'oqster'] });
  expect(await filesOf(entityId)).toEqual(expect.arrayContaining(['tip.txt', 'chat.txt']));
  await call(routes.changeEntity, { entityId: await idOf('Orla Quil'), body: { isHidden: true } });

  await erase('tip.txt');
  await erase('review.txt');
  expect(await filesOf(entityId)).toContain('chat.txt');
  expect((await call(routes.listEdits)).items).toMatchObject([{ edit: { names: ['Orla Quill', 'oqster'] } }]);
  expect(await server.sql(`SELECT 1 FROM entity_decisions WHERE label = 'Orla Quil'`)).toEqual([]);
});

it("carries file names and the analysts' work through a case file", async () => {
  const from = await open();
  const [entityId, tomas] = [await from.idOf('Orla Quill'), await from.idOf('Tomas Reyl')];
  const idIn = async (side, name) =>
    (await side.mentions(entityId)).find(({ documentName }) => documentName === name).id;
  const [roster, staff, late] = [
    await idIn(from, 'roster.txt'),
    await idIn(from, 'staff.csv'),
    await idIn(from, 'late.eml'),
  ];
  await from.merge(await from.splitOffSinger(), { spellings: ['Orla Quil'] });
  await from.merge(entityId, { spellings: ['grey heron'] });
  await from.call(routes.changeEntity, { entityId: tomas, body: { type: 'organisation' } });
  await from.call(routes.changeEntity, {
    entityId: await from.idOf('Brindlemouth'),
    body: { isHidden: true },
  });
  await from.call(routes.addEdit, { body: { edit: { kind: 'cut-link', from: roster, to: staff } } });
  const drawn = {
    kind: 'draw-link',
    from: roster,
    to: late,
    type: 'causes',
    strength: 0.5,
    reason: 'The van',
  };
  await from.call(routes.addEdit, { body: { edit: drawn } });
  await from.call(routes.addEvent, {
    body: { when: { date: '2024-03-05' }, text: 'The van left', fragmentId: roster },
  });
  const exported = await from.call(routes.exportCase);
  const work = {
    relations: [{ from: entityId, to: tomas, label: 'works with', fragmentId: roster, date: null }],
    charts: [{ title: 'Keys', note: '', view: { nodes: [{ id: entityId, x: 1, y: 2 }], filter: {} } }],
    searches: [{ name: 'Vans', q: 'van OR key*', sort: 'oldest' }],
    casebook: [{ fragmentId: roster, quote: 'drives for', note: 'See the van', tags: ['van'] }],
  };

  const { id: caseId } = await from.call(routes.importCase, { body: { ...exported, ...work } });
  const to = await open({ ...from.params, caseId });
  await until(async () => (await to.call(routes.getCase)).documentCounts.pending === 0);

  const pictureOf = async (side) => {
    const entities = [...(await side.list()), ...(await side.list({ type: 'hidden' }))];
    const rows = [];
    for (const entity of entities)
      rows.push(JSON.stringify([entity, (await side.filesOf(entity.id)).sort()]));
    const { links, neighbours } = await side.call(routes.getFragment, {
      fragmentId: await idIn(side, 'roster.txt'),
    });
    const linked = links.map(
      ({ to: id, type }) => `${type} ${neighbours.find((each) => each.id === id).documentName}`,
    );
    const { facts, mail } = await side.call(routes.getEntity, { entityId });
    return { rows: rows.sort(), linked: linked.sort(), cells: facts[0].cells, mail };
  };
  const picture = await pictureOf(from);
  expect(picture.linked).toContain('causes late.eml');
  expect(picture.linked.join()).not.toContain('staff.csv');
  expect(await pictureOf(to)).toEqual(picture);
  const fragmentId = await idIn(to, 'roster.txt');
  expect(await to.call(routes.exportCase)).toMatchObject({
    ...work,
    events: [{ text: 'The van left', fragmentId }],
    relations: [{ ...work.relations[0], fragmentId }],
    casebook: [{ ...work.casebook[0], fragmentId }],
  });
});

test('a name that is being erased is not stored again by a correction that was waiting', async () => {
  const params = await server.addCase(admin);
  const [{ id: documentId }] = await admin.upload(params, { 'review.txt': files['review.txt'] });
  const [{ id: entityId }] = (await admin.api(routes.listEntities, { params, query: {} })).items;
  const lock = await holdLock(server, `SELECT FROM cases WHERE id = '${params.caseId}' FOR UPDATE`);
  const erasing = admin.api(routes.eraseDocument, { params: { ...params, documentId } });
  await lock.untilWaiting(1);
  const hiding = refusalOf(
    admin.api(routes.changeEntity, { params: { ...params, entityId }, body: { isHidden: true } }),
  );
  await lock.untilWaiting(2);
  await lock.release();
  await erasing;
  expect(await hiding).toMatchObject({ status: 409 });
  expect(await server.sql('SELECT FROM entity_decisions WHERE case_id = $1', [params.caseId])).toEqual([]);
});
