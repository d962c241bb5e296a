import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, routes, routeUrl } from '@trails/contracts';
import { fetchWithCookies } from '../apps/cli/src/remote/cookies';
import { moveOldDataDirectory } from '../apps/cli/src/serve/data-directory';
import { connect } from './testing/person';
import { eventually, launch } from './testing/served';

jest.setTimeout(240_000);
const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'trails-data-')));
const old = join(scratch, '.trails');
const usual = join(
  scratch,
  'home',
  process.platform === 'darwin' ? 'Library/Application Support' : '.local/share',
  'pheromone-trails',
);
const credentials = { email: 'ada@example.org', password: 'a long enough password' };
const launched = [];

function serve(settings = {}) {
  launched.push(
    launch(
      { TRAILS_DATA_DIR: '', XDG_DATA_HOME: '', HOME: join(scratch, 'home'), ...settings },
      undefined,
      scratch,
    ),
  );
  return launched.at(-1);
}
afterAll(async () => {
  await Promise.all(launched.map((server) => server.interrupt()));
  fs.rmSync(scratch, { recursive: true, force: true });
});

async function signIn(server) {
  const url = await server.ready();
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(credentials),
  };
  const [cookie] = (await fetch(url + routeUrl(routes.signIn, {}), request)).headers.getSetCookie();
  const person = connect(url, cookie.split(';')[0]);
  return { ...person, workspaceId: (await person.api(routes.getAccount, {})).workspaces[0].id };
}

async function addCase(person, word) {
  const { workspaceId } = person;
  const params = {
    workspaceId,
    caseId: (await person.api(routes.createCase, { params: { workspaceId }, body: { title: 'Case' } })).id,
  };
  const [{ id }] = await person.upload(params, {
    [`${word}.txt`]: `Orla Quill hid the ${word} in the harbour.`,
  });
  await person.run(params, { question: 'What did Orla Quill hide?' });
  return { ...params, documentId: id };
}

/** Those of the words that some file holds. Postgres may remove a file while this reads. */
function onDisk(words) {
  const found = new Set();
  for (const name of fs.readdirSync(usual, { recursive: true })) {
    try {
      const bytes = fs.readFileSync(join(usual, name));
      for (const word of words) if (bytes.includes(word)) found.add(word);
    } catch (error) {
      if (!['EISDIR', 'ENOENT'].includes(error.code)) throw error;
    }
  }
  return words.filter((word) => found.has(word));
}

let server, ada;

it("moves an old .trails to the platform's folder, but not from under a running server", async () => {
  const earlier = serve({ TRAILS_DATA_DIR: old });
  const api = createClient({ baseUrl: await earlier.ready(), fetch: fetchWithCookies() });
  const token = /#(\S+)/.exec(earlier.output.stdout)[1];
  await api(routes.completeSetup, { body: { token, name: 'Ada', workspaceName: 'Claims', ...credentials } });
  const keys = fs.readFileSync(join(old, 'signing-keys.json'), 'utf8');
  const rival = serve();
  expect([await rival.closed, rival.output.stderr]).toEqual([
    1,
    expect.stringContaining('Another Pheromone'),
  ]);

  // Its Postgres lives on.
  earlier.child.kill('SIGKILL');
  await earlier.closed;
  server = serve();
  ada = await signIn(server);
  expect(fs.existsSync(old)).toBe(false);
  expect(fs.readFileSync(join(usual, 'signing-keys.json'), 'utf8')).toBe(keys);
});

it('leaves an erased document and a deleted case in no file after a clean stop', async () => {
  const words = ['zqkept', 'zqerased', 'zqdeleted'];
  const [, erased, deleted] = [
    await addCase(ada, words[0]),
    await addCase(ada, words[1]),
    await addCase(ada, words[2]),
  ];
  await ada.api(routes.eraseDocument, { params: erased });
  await ada.api(routes.deleteCase, { params: deleted });
  expect(onDisk(words)).toEqual(words);
  ada.closeSockets();
  expect(await server.interrupt()).toBe(0);
  expect(onDisk(words)).toEqual(['zqkept']);
});

it('leaves a deleted workspace in no file while it runs', async () => {
  server = serve({ TRAILS_SWEEP_SECONDS: '1' });
  ada = await signIn(server);
  const params = { workspaceId: ada.workspaceId };
  await ada.api(routes.changeWorkspace, { params, body: { suspended: true } });
  await ada.api(routes.deleteWorkspace, { params });
  await eventually(
    () => new Promise((resolve) => setTimeout(resolve, 1000)).then(() => onDisk(['zqkept']).length === 0),
    120_000,
  );
  expect(await server.interrupt()).toBe(0);
});

it('refuses to choose where both folders hold data', async () => {
  fs.mkdirSync(old);
  fs.writeFileSync(join(old, 'signing-keys.json'), 'keys');
  const torn = serve();
  expect([await torn.closed, torn.output.stderr]).toEqual([
    1,
    expect.stringContaining(`Both ${old} and ${usual}`),
  ]);
});

(fs.existsSync('/dev/shm') ? it : it.skip)('moves the folder to another file system', async () => {
  const share = fs.mkdtempSync('/dev/shm/trails-data-');
  const before = { cwd: process.cwd(), XDG_DATA_HOME: process.env.XDG_DATA_HOME };
  process.chdir(scratch);
  process.env.XDG_DATA_HOME = share;
  try {
    await moveOldDataDirectory({});
    expect(fs.readFileSync(join(share, 'pheromone-trails/signing-keys.json'), 'utf8')).toBe('keys');
    expect([fs.readdirSync(share), fs.readdirSync(scratch)]).toEqual([['pheromone-trails'], ['home']]);
  } finally {
    process.chdir(before.cwd);
    process.env.XDG_DATA_HOME = before.XDG_DATA_HOME;
    fs.rmSync(share, { recursive: true });
  }
});
