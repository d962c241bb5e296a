import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { routes, settingsSchema } from '@trails/contracts';
import { ObjectStore } from '@trails/features/files';
import { AwsClient } from 'aws4fetch';
import { probePort } from '../../apps/cli/src/serve/free-port';
import { eventually, Program } from '../../eval/server/programs';
import { createEmptyDatabase } from '../testing/database';
import { harbourFiles } from '../testing/evidence';
import { trails } from '../testing/served';
import { startTestServer } from '../testing/server';

jest.setTimeout(240_000);
const folder = mkdtempSync(join(tmpdir(), 'trails-s3-'));
const keys = { accessKeyId: 'spec', secretAccessKey: 'spec-secret' };
const s3 = new AwsClient({ ...keys, service: 's3', region: 'us-east-1', retries: 0 });
let store, server, settings;

/** SeaweedFS, a real S3-compatible store that checks signatures. */
async function startStore() {
  const identity = {
    name: 'spec',
    credentials: [{ accessKey: keys.accessKeyId, secretKey: keys.secretAccessKey }],
    actions: ['Admin', 'Read', 'Write', 'List'],
  };
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: [identity] }));
  const ports = {};
  for (const part of ['master', 'volume', 'filer', 's3']) {
    for (const name of [`${part}.port`, `${part}.port.grpc`]) ports[name] = await probePort('127.0.0.1', 0);
  }
  const flags = Object.entries(ports).map(([name, port]) => `-${name}=${port}`);
  const local = [
    '-ip=127.0.0.1',
    '-ip.bind=127.0.0.1',
    '-master.volumeSizeLimitMB=16',
    '-volume.max=30',
    '-volume.minFreeSpace=0',
    '-master.telemetry=false',
    '-s3.port.iceberg=0',
  ];
  store = new Program(
    ['weed', 'server', `-dir=${folder}`, '-s3', `-s3.config=${folder}/s3.json`, ...local, ...flags],
    /./,
  );
  await store.start();
  const url = `http://127.0.0.1:${ports['s3.port']}/evidence`;
  await eventually('the bucket', async () => (await s3.fetch(url, { method: 'PUT' })).ok, 90_000);
  return url;
}

beforeAll(async () => {
  settings = {
    S3_URL: await startStore(),
    S3_ACCESS_KEY_ID: keys.accessKeyId,
    S3_SECRET_ACCESS_KEY: keys.secretAccessKey,
  };
  server = await startTestServer(settings);
});
afterAll(async () => {
  await server?.close();
  await store?.stop('SIGKILL');
  rmSync(folder, { recursive: true, force: true });
});

const objects = async () =>
  [...(await (await s3.fetch(`${settings.S3_URL}?list-type=2`)).text()).matchAll(/<Key>(.*?)</g)].map(
    ([, key]) => key,
  );
const untilObjects = (count) =>
  eventually(`${count} objects`, async () => (await objects()).length === count, 60_000);

test('originals move to the store, come back in a restore, and go on erasure and deletion', async () => {
  const admin = await server.addPerson(await server.addWorkspace(), 'admin');
  const params = await server.addCase(admin);
  const documents = await admin.upload(params, harbourFiles);
  const ledger = { ...params, documentId: documents.find(({ names }) => names[0] === 'ledger.md').id };
  const original = async () => (await admin.api(routes.getOriginal, { params: ledger })).text();
  await eventually(
    'the move',
    async () => (await server.sql(`SELECT FROM blob_chunks WHERE kind = 'original'`)).length === 0,
  );
  expect(await objects()).toHaveLength(4);
  expect(await original()).toBe(harbourFiles['ledger.md']);

  const backup = join(folder, 'backup');
  const source = {
    ...settings,
    DATABASE_URL: server.database.ownerUrl,
    TRAILS_DATA_DIR: server.config.dataDirectory,
  };
  expect(await trails(['backup', backup], source)).toMatchObject({ exitCode: 0 });
  for (const key of await objects()) await s3.fetch(`${settings.S3_URL}/${key}`, { method: 'DELETE' });
  const target = await createEmptyDatabase();
  const restored = await trails(['restore', backup], {
    ...settings,
    DATABASE_URL: target.ownerUrl,
    TRAILS_DATA_DIR: join(folder, 'new'),
  });
  await target.drop();
  expect(restored).toMatchObject({ exitCode: 0 });
  expect(await original()).toBe(harbourFiles['ledger.md']);

  await admin.api(routes.eraseDocument, { params: ledger, body: { reason: 'Asked to' } });
  await untilObjects(3);
  await admin.api(routes.deleteCase, { params });
  await untilObjects(0);
});

test('a bucket with versioning keeps no version of a removed object', async () => {
  const S3_URL = `${settings.S3_URL}-versioned`;
  await s3.fetch(S3_URL, { method: 'PUT' });
  const versioned = ObjectStore.open(settingsSchema.parse({ ...settings, S3_URL }));
  await versioned.put('earlier', Buffer.from('evidence'));
  const body = '<VersioningConfiguration><Status>Enabled</Status></VersioningConfiguration>';
  expect((await s3.fetch(`${S3_URL}?versioning`, { method: 'PUT', body })).status).toBe(200);
  for (const key of ['twice', 'twice', 'hidden', 'kept']) await versioned.put(key, Buffer.from('evidence'));
  await s3.fetch(`${S3_URL}/hidden`, { method: 'DELETE' });

  await versioned.check();
  for (const key of ['earlier', 'twice', 'hidden', 'never']) await versioned.remove(key);
  const listing = await (await s3.fetch(`${S3_URL}?versions`)).text();
  // A delete marker may stay. It holds nothing but the random key.
  expect([...listing.matchAll(/<Version>.*?<Key>(.*?)</gs)].map(([, key]) => key)).toEqual(['kept']);
});
