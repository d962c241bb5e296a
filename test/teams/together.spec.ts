import { EventEmitter } from 'node:events';
import { CaseFollower, routes, SOCKET_RENEWAL_MS } from '@trails/contracts';
import fc from 'fast-check';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { refusalOf, until } from '../testing/person';
import { startTestServer } from '../testing/server';

let server;
let ada;
let ben;
let params;
beforeAll(async () => (server = await startTestServer()));
afterAll(() => server.close());
beforeEach(async () => {
  const workspaceId = await server.addWorkspace();
  [ada, ben] = [
    await server.addPerson(workspaceId, 'admin', 'Ada'),
    await server.addPerson(workspaceId, 'member', 'Ben'),
  ];
  params = await server.addCase(ada);
  await ada.api(routes.setCaseMember, { params: { ...params, userId: ben.id }, body: { role: 'analyst' } });
});

async function joined(person) {
  const socket = await person.socket();
  expect(await socket.emitWithAck('case.join', params)).toEqual({ ok: true });
  return socket;
}
const heard = (socket, event) =>
  socket.received.filter(([name]) => name === event).map(([, payload]) => payload);
const presentAt = (socket) =>
  heard(socket, 'case.presence')
    .at(-1)
    ?.people.map(({ name }) => name)
    .join();
const addHypothesis = (text) => ada.api(routes.createHypothesis, { params, body: { text } });

test('members see who is present, once each, until their last tab closes', async () => {
  const watcher = await joined(ada);
  const tabs = [await joined(ben), await joined(ben)];
  await until(() => presentAt(watcher) === 'Ada,Ben');

  await tabs[0].emitWithAck('case.leave', params);
  expect((await ada.api(routes.listPresence, { params })).people).toHaveLength(2);
  tabs[1].close();

  await until(() => presentAt(watcher) === 'Ada');
});

test("a member hears a colleague's run tick and their comment, and a removed one hears nothing more", async () => {
  await ada.upload(params, harbourFiles);
  const socket = await joined(ben);
  const run = await ada.run(params, { question: harbourQuestion });
  const target = { runId: run.id, corridor: 0 };
  const comment = await ada.api(routes.createComment, { params, body: { target, text: 'Check the van.' } });

  await until(() => heard(socket, 'case.event').some(({ subjectId }) => subjectId === comment.id));
  expect(heard(socket, 'run.ticks').flatMap(({ playback }) => playback.ticks)).toHaveLength(run.tick);
  expect((await ben.api(routes.listComments, { params, query: target })).items).toMatchObject([comment]);
  expect(
    (await refusalOf(ben.api(routes.deleteComment, { params: { ...params, commentId: comment.id } }))).status,
  ).toBe(403);

  await ada.api(routes.removeCaseMember, { params: { ...params, userId: ben.id } });
  const { id } = await addHypothesis('Behind closed doors');
  await until(() => socket.disconnected, 5000);
  expect(JSON.stringify(socket.received)).not.toContain(id);
  expect((await ada.api(routes.listActivity, { params })).items).toContainEqual(
    expect.objectContaining({ type: 'member.removed', actorName: 'Ada', subjectName: 'Ben' }),
  );
});

test('a socket whose session expires is ended at its next renewal', async () => {
  const intervals = jest.spyOn(globalThis, 'setInterval');
  const socket = await joined(ben);
  const [renew] = intervals.mock.calls.find(([, delayMs]) => delayMs === SOCKET_RENEWAL_MS);
  intervals.mockRestore();
  await server.sql('UPDATE sessions SET expires_at = now() WHERE user_id = $1', [ben.id]);
  renew();
  await until(() => socket.disconnected, 5000);
});

test('erasure takes the comments on a document and those that quote it, and leaves the rest', async () => {
  const documents = await ada.upload(params, harbourFiles);
  const firstFragmentOf = async (name) => {
    const documentId = documents.find(({ names }) => names.includes(name)).id;
    return (await ada.api(routes.listFragments, { params: { ...params, documentId } })).items[0];
  };
  const [doomed, other] = [await firstFragmentOf('ledger.md'), await firstFragmentOf('canteen.txt')];
  for (const [{ id }, text] of [
    [doomed, 'Who paid?'],
    [other, 'Compare “paid cash for a berth at the northern pier” with this.'],
    [other, 'Not relevant.'],
  ]) {
    await ben.api(routes.createComment, { params, body: { target: { fragmentId: id }, text } });
  }
  expect((await ben.api(routes.countComments, { params })).byFragment).toEqual({
    [doomed.id]: 1,
    [other.id]: 2,
  });

  await ada.api(routes.eraseDocument, {
    params: { ...params, documentId: doomed.documentId },
    body: { reason: 'Asked to' },
  });

  const { items } = await ben.api(routes.listComments, { params });
  expect(items.map(({ text }) => text)).toEqual(['Not relevant.', '[erased]', '[erased]']);
});

test('of two people who edit one hypothesis at once, one wins and the other is told', async () => {
  const { id: hypothesisId, revision } = await addHypothesis('It sank');
  const edit = (person, text) =>
    person.api(routes.editHypothesis, { params: { ...params, hypothesisId }, body: { text, revision } });

  const tries = await Promise.allSettled([edit(ada, 'It was sold'), edit(ben, 'It was stolen')]);

  expect(tries.map(({ reason }) => reason?.problem.status ?? 200).sort()).toEqual([200, 409]);
  expect((await ada.api(routes.getCase, { params })).hypotheses).toEqual([
    tries.find(({ value }) => value).value,
  ]);
});

test('a closed case can be read and exported but not changed, until it is reopened', async () => {
  await ada.upload(params, harbourFiles);
  await ben.api(routes.setCaseClosed, { params, body: { closed: true } });
  expect((await refusalOf(addHypothesis('Late'))).detail).toMatch(/closed/);
  expect((await ada.api(routes.exportCase, { params })).fragments).toHaveLength(4);
  await ben.api(routes.setCaseClosed, { params, body: { closed: false } });
  expect((await addHypothesis('Late')).text).toBe('Late');
});

describe('a follower', () => {
  test('misses and doubles nothing while its connection keeps dropping', async () => {
    const socket = await ben.socket();
    const sequences = [];
    const follower = new CaseFollower({
      socket,
      api: ben.api,
      params,
      after: 0,
      onEvent: ({ sequence }) => sequences.push(sequence),
    });
    for (let round = 0; round < 6; round += 1) {
      socket.disconnect();
      await addHypothesis(`While away ${round}`);
      socket.connect();
      await Promise.all([1, 2, 3].map((each) => addHypothesis(`While joining ${round} ${each}`)));
    }
    const { eventSequence } = await ben.api(routes.getCase, { params });
    await until(() => sequences.at(-1) === eventSequence, 10_000);
    follower.stop();
    expect(sequences).toEqual(Array.from({ length: 25 }, (_, index) => index + 1));
  });

  test('puts right whatever a socket drops, repeats or reorders', async () => {
    const stored = Array.from({ length: 12 }, (_, index) => ({ caseId: 'case', sequence: index + 1 }));
    const arrivals = fc.array(fc.constantFrom(...stored), { maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(arrivals, async (events) => {
        const socket = new EventEmitter();
        const api = async (_, { query: { after } }) => ({
          items: stored.slice(after, after + 5),
          nextCursor: after + 5 < 12 ? 'more' : null,
        });
        const seen = [];
        const follower = new CaseFollower({
          socket,
          api,
          params: { caseId: 'case' },
          after: 0,
          onEvent: (event) => seen.push(event),
        });
        for (const event of [...events, stored.at(-1)]) socket.emit('case.event', event);
        await new Promise(setImmediate);
        follower.stop();
        expect(seen).toEqual(stored);
      }),
      { seed: 5 },
    );
  });
});
