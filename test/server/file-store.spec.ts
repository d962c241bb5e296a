import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { routes, settingsSchema } from '@trails/contracts';
import { ObjectStore } from '@trails/features/files';
import { startBucket } from '../testing/bucket';
import { behindProxy, startForwardProxy } from '../testing/forward-proxy';
import { until } from '../testing/person';
import { startTestServer } from '../testing/server';

let bucket, server;
beforeAll(async () => {
  bucket = await startBucket('eu-west-2');
  server = await startTestServer({ ...bucket.settings, TRAILS_SWEEP_SECONDS: 1, LOG_LEVEL: 'silent' });
});
afterAll(async () => {
  await server.close();
  await bucket.close();
});

const open = (settings) => ObjectStore.open(settingsSchema.parse({ ...bucket.settings, ...settings }));

it('deletes past a missing key and a locked one, and raises a notice for the locked one', async () => {
  const admin = await server.addPerson(await server.addWorkspace(), 'admin');
  const params = { workspaceId: admin.workspaceId };
  const [missing, locked, last] = [1, 2, 3].map(() => randomUUID()).sort();
  for (const key of [locked, last]) bucket.objects.set(key, Buffer.from('evidence'));
  bucket.locked.add(locked);
  await server.sql('INSERT INTO object_trash SELECT unnest($1::uuid[]), now(), $2', [
    [missing, locked, last],
    admin.workspaceId,
  ]);
  await until(async () => (await server.sql('SELECT FROM object_trash')).length === 1);
  expect([...bucket.objects.keys()]).toEqual([locked]);

  const notices = async () => (await admin.api(routes.listNotices, { params })).items;
  expect(await notices()).toEqual([]);
  await server.sql(`UPDATE object_trash SET due_at = now() - interval '2 hours'`);
  expect(await until(async () => (await notices())[0])).toMatchObject({ kind: 'erasure-overdue' });
});

it('learns the region from the store, and names it where the setting is wrong', async () => {
  const before = bucket.objects.size;
  await open({}).check();
  expect(bucket.objects.size).toBe(before);
  await expect(open({ S3_REGION: 'us-east-1' }).check()).rejects.toThrow('The bucket is in eu-west-2');
});

it("signs for the region in Amazon's host name at the first try", async () => {
  const send = jest.spyOn(globalThis, 'fetch').mockResolvedValue(new Response(''));
  await open({ S3_URL: 'https://evidence.s3.eu-central-1.amazonaws.com' })
    .remove('key')
    .finally(() => {
      const [[, { headers }]] = send.mock.calls;
      send.mockRestore();
      expect(headers.get('authorization')).toContain('/eu-central-1/s3/');
    });
});

it('does not take a missing bucket for a deleted key', async () => {
  await expect(open({ S3_URL: `${bucket.url}/other` }).remove('key')).rejects.toThrow('NoSuchBucket');
});

it('takes temporary keys from its settings, the environment, or a file that is renewed', async () => {
  const used = (store) => store.remove('key').then(() => bucket.calls.findLast(({ token }) => token));
  expect(await used(open({ S3_SESSION_TOKEN: 'one' }))).toMatchObject({ keyId: 'id', token: 'one' });
  const ambient = { AWS_ACCESS_KEY_ID: 'aws', AWS_SECRET_ACCESS_KEY: 'secret', AWS_SESSION_TOKEN: 'two' };
  expect(await used(open({ S3_ACCESS_KEY_ID: undefined, ...ambient }))).toMatchObject({
    keyId: 'aws',
    token: 'two',
  });

  const file = join(server.config.dataDirectory, 'keys.json');
  const store = open({ S3_CREDENTIALS_FILE: file });
  await expect(store.check()).rejects.toThrow('S3_CREDENTIALS_FILE');
  for (const token of ['three', 'four']) {
    writeFileSync(
      file,
      JSON.stringify({ AccessKeyId: 'file', SecretAccessKey: 'secret', SessionToken: token }),
    );
    expect(await used(store)).toMatchObject({ keyId: 'file', token });
  }
});

it('reaches the store through a proxy', async () => {
  const proxy = await startForwardProxy();
  const store = open({ S3_URL: behindProxy(bucket.settings.S3_URL) });
  await store.put('proxied', Buffer.from('evidence')).finally(() => proxy.close());
  expect(String(bucket.objects.get('proxied'))).toBe('evidence');
});
