import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FolderCache } from '../folder-cache';
import { writeTinyModels } from '../testing/tiny-models';
import { CATALOG } from './catalog';
import { downloadModels } from './download';
import { InferencePool, processesFor } from './inference-pool';

const scratch = mkdtempSync(join(tmpdir(), 'trails-runtime-'));
afterAll(() => rmSync(scratch, { recursive: true }));

it('uses a runtime that has no install script, and so downloads nothing', () => {
  const { packages } = JSON.parse(readFileSync(join(__dirname, '../../../../package-lock.json'), 'utf8'));
  expect(packages['node_modules/onnxruntime-node'].hasInstallScript).toBeUndefined();
  expect(packages[''].dependencies['onnxruntime-node']).toMatch(/^\d/);
});

it.each([
  [8, 2, 1],
  [8, 7.7, 2],
  [2, 64, 2],
  [32, 64, 4],
])('runs, on %i cores and %d GiB, in %i processes', (cores, gibibytes, processes) => {
  expect(processesFor(cores, gibibytes * 2 ** 30)).toBe(processes);
});

describe('the pool', () => {
  const folder = writeTinyModels(join(scratch, 'tiny'));
  const pool = new InferencePool(folder, 2);
  afterAll(() => pool.close());

  it('gives each input its own output, whatever is run beside it and however odd or long it is', async () => {
    const inputs = ['crates', '', '[SEP] [CLS]', '😀\u0000', 'a long text '.repeat(100_000), 'harbour'].map(
      (text) => [text, 'a claim'],
    );
    const outputs = await pool.run('entail', inputs);
    expect(outputs.flatMap((output) => [...output]).filter(Number.isFinite)).toHaveLength(3 * inputs.length);
    expect(outputs[5]).not.toEqual(outputs[0]);
    expect((await pool.run('entail', inputs.toReversed())).reverse()).toEqual(outputs);
  });

  it('reads whole words out of any passage, and none out of an empty one', async () => {
    const passages = ['Orla Quill paid', `😀 ${'a long text '.repeat(100_000)}`, ' '];
    const [short, long, empty] = await pool.run(
      'read',
      passages.map((passage) => ['who paid', passage]),
    );
    expect(passages[0].slice(short[0], short[1])).toMatch(/^(Orla|Quill|paid)( Quill)?( paid)?$/);
    expect([long[1] > long[0], empty[1]]).toEqual([true, 0]);
  });

  it('reports a damaged model or a lost process, and goes on working', async () => {
    truncateSync(join(folder, CATALOG.rerank.name, 'model.safetensors'), 9000);
    await expect(pool.run('rerank', [['a', 'b']])).rejects.toThrow('cut short');
    const running = pool.run('read', Array(400).fill(['who', 'a text '.repeat(50)]));
    pool.close();
    await expect(running).rejects.toThrow('process ended');
    expect(await pool.run('read', [['who', 'a']])).toHaveLength(1);
  });
});

it('downloads what is missing with progress, and keeps no file whose bytes are wrong', async () => {
  const served = { 'a.json': 'first', 'b.json': 'second, and more than was published' };
  const requests = [];
  const hub = createServer(
    ({ url }, response) => requests.push(url) && response.end(served[url.split('/').at(-1)]),
  );
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  const file = (text) => ({ bytes: text.length, sha256: hash('sha256', text) });
  const catalog = {
    embed: {
      name: 'maker/model',
      revision: 'abc',
      files: { 'a.json': file('first'), 'b.json': file('second') },
    },
  };
  const progress = [];
  const options = {
    endpoint: `http://127.0.0.1:${hub.address().port}/`,
    onProgress: (bytes) => progress.push(bytes),
  };
  try {
    await expect(downloadModels(scratch, options, catalog)).rejects.toThrow(
      'not the file that was published',
    );
    expect(readdirSync(join(scratch, 'maker/model'))).toEqual(['a.json']);
    served['b.json'] = 'second';
    await downloadModels(scratch, options, catalog);
    expect(requests).toEqual(['a', 'b', 'b'].map((name) => `/maker/model/resolve/abc/${name}.json`));
    expect(progress.at(-1)).toBe(11);
  } finally {
    hub.close().closeAllConnections();
  }
});

it('never replaces a judgement on disk, and names one that is damaged', async () => {
  const add = async (value) =>
    new FolderCache(join(scratch, 'cache')).add([{ key: 'abcd', value, documentIds: [] }]);
  await add('first');
  expect(await add('second')).toEqual(new Map([['abcd', 'first']]));
  truncateSync(join(scratch, 'cache/ab/cd.json'));
  await expect(add('third')).rejects.toThrow('cd.json is damaged');
});
