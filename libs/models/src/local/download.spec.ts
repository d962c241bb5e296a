import { hash, randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveOnLoopback } from '../../../../eval/stand-ins/loopback';
import { behindProxy, startForwardProxy } from '../../../../test/testing/forward-proxy';
import { downloadModels } from './download';

const weights = randomBytes(300_000);
const files = { weights: { bytes: weights.length, sha256: hash('sha256', weights) } };
const catalog = { embed: { name: 'maker/model', revision: 'abc', files } };
let folder, hub, starts, answers;

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), 'trails-download-'));
  [starts, answers] = [[], []];
  hub = await serveOnLoopback(({ headers }, response) => {
    const answer = answers.shift();
    starts.push(Number(/\d+/.exec(headers.range ?? '0')[0]));
    if (answer === 'down') return response.writeHead(503).end();
    const start = answer === 'whole' ? 0 : starts.at(-1);
    response.writeHead(start ? 206 : 200, { 'content-length': weights.length - start });
    if (answer !== 'cut') return response.end(weights.subarray(start));
    response.write(weights.subarray(start, start + 100_000));
    cut = () => response.destroy();
    cutAt = start + 100_000;
  });
});
afterEach(async () => {
  await hub.close();
  rmSync(folder, { recursive: true });
});

let cut, cutAt;
const download = (endpoint = hub.url) =>
  downloadModels(folder, { endpoint, onProgress: (bytes) => bytes === cutAt && cut() }, catalog);

function expectInstalled() {
  expect(readdirSync(join(folder, 'maker/model'))).toEqual(['weights']);
  expect(readFileSync(join(folder, 'maker/model/weights')).equals(weights)).toBe(true);
}

it('replaces a file that was damaged in place, and names it while the hub is down', async () => {
  await download();
  await download();
  expect(starts).toEqual([0]);
  writeFileSync(join(folder, 'maker/model/weights'), Buffer.from(weights).fill(0, 500, 600));
  answers = ['down'];
  await expect(download()).rejects.toThrow(/weights is damaged\. Could not fetch/);
  await download();
  expectInstalled();
});

it('goes on from where a connection broke, at once and in a later call', async () => {
  answers = ['cut', 'cut', 'down'];
  await expect(download()).rejects.toThrow('HTTP 503');
  await download();
  expect(starts).toEqual([0, 100_000, 200_000, 200_000]);
  expectInstalled();
});

it('takes the whole file from a mirror that knows no ranges', async () => {
  answers = ['cut', 'whole'];
  await download();
  expect(starts).toEqual([0, 100_000]);
  expectInstalled();
});

it('starts again where what was left is wrong', async () => {
  mkdirSync(join(folder, 'maker/model'), { recursive: true });
  writeFileSync(join(folder, 'maker/model/weights.partial'), 'wrong');
  await download();
  expect(starts).toEqual([5, 0]);
  expectInstalled();
});

it('lets two workers share a folder, behind a proxy', async () => {
  const proxy = await startForwardProxy();
  await Promise.all([1, 2].map(() => download(behindProxy(hub.url)))).finally(() => proxy.close());
  expectInstalled();
});
