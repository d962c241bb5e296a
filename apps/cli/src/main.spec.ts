import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { builtCommand, trails as runCommand } from '../../../test/testing/served';

const folder = mkdtempSync(join(tmpdir(), 'trails-cli-'));
const question = 'Who employs the driver of the green van?';
const lines = (...records: object[]) => records.map((record) => JSON.stringify(record)).join('\n');

const trails = (...args: string[]) => runCommand(args, {}, { cwd: folder });

beforeAll(() => {
  const sighting = 'A green van stood at the quay. Its driver was Ida Holmgren.';
  const files = {
    'case/sighting.txt': sighting,
    'case/z/copy.txt': sighting,
    'case/staff.csv': 'Name,Employer\nIda Holmgren,Ness Freight\nPer Ekdal,Town library\n',
    'case/broken.docx': 'PK\x03\x04 and no more',
    'case/.hidden.txt': 'Not evidence.',
    'beir/corpus.jsonl': lines(
      { _id: 'van', text: sighting },
      { _id: 'ida', title: 'Ida Holmgren', text: 'Ida Holmgren works for Ness Freight.' },
      { _id: 'rain', text: 'Rain fell all night.' },
    ),
    'beir/queries.jsonl': lines(
      { _id: 'q1', text: question },
      { _id: 'q2', text: 'zebras' },
      { _id: 'q3', text: 'rain' },
    ),
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  symlinkSync(join(folder, 'case'), join(folder, 'case/z/loop'));
});

afterAll(() => rmSync(folder, { recursive: true }));

describe('trails extract', () => {
  it('prints each document once, and lists on standard error what it could not read', async () => {
    const { stdout, stderr, exitCode } = await trails('extract', 'case', '--json');
    expect(exitCode).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject([
      {
        id: expect.any(String),
        file: 'case/sighting.txt',
        copies: ['case/z/copy.txt'],
        locator: { line: 1 },
      },
      { text: 'Name: Ida Holmgren; Employer: Ness Freight', locator: { row: 2 } },
      { locator: { row: 3 } },
    ]);
    expect(stderr).toMatch(/Not read: case\/broken.docx: .*Word/);
  });
});

describe('large text files', () => {
  it('read the same side by side, in other processes, as one at a time', async () => {
    const padding = ' '.repeat(2 * 2 ** 20);
    for (const name of ['a', 'b'])
      writeFileSync(join(folder, `${name}.jsonl`), lines({ text: `Van ${name}.` }) + padding);
    const extract = async (...paths) => JSON.parse((await trails('extract', ...paths, '--json')).stdout);
    const alone = [...(await extract('a.jsonl')), ...(await extract('b.jsonl'))];
    expect(await extract('a.jsonl', 'b.jsonl')).toEqual(alone);
    expect(alone).toHaveLength(2);
  });
});

describe('trails find', () => {
  it('prints the hits of a search with their facets, under any name of their file', async () => {
    const { stdout } = await trails('find', 'case', '-q', 'file:copy.txt OR zeppelin', '--json');
    const { total, items, facets } = JSON.parse(stdout);
    expect([total, items[0].file]).toEqual([1, 'case/sighting.txt']);
    expect(facets).toContainEqual({
      field: 'type',
      values: [{ value: 'txt', count: 1, filter: 'type:txt' }],
      valueCount: 1,
    });
  });

  it('points at what it cannot read', async () => {
    const { stderr, exitCode } = await trails('find', 'case', '-q', 'van (pier');
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining('never closed.\n  van (pier\n      ^')]);
  });
});

describe('trails search', () => {
  it('shows a corridor across files, with its sources and reasons', async () => {
    const { stdout } = await trails('search', 'case', '--question', question);
    expect(stdout).toContain('case/sighting.txt, line 1');
    expect(stdout).toContain('case/staff.csv, row 2');
    expect(stdout).toMatch(/↓ .*Ida Holmgren/);
    expect(stdout).toContain('path strength, not truth');
  });

  it('says so when nothing matches', async () => {
    const { stdout } = await trails('search', 'case', '--question', 'zebras');
    expect(stdout).toContain('No match');
    expect(stdout).not.toContain('Corridor');
  });

  it('prints the same JSON for the same seed, and other receipts for another', async () => {
    const run = async (seed: string) =>
      (await trails('search', 'case', '--question', question, '--json', '--seed', seed)).stdout;
    const first = await run('a');
    expect(await run('a')).toBe(first);
    expect(JSON.parse(await run('b')).receiptsHash).not.toBe(JSON.parse(first).receiptsHash);
  });

  it("writes a TREC run under the corpus's own ids, and accepts them", async () => {
    const batch = ['search', 'beir', '--questions', 'beir/queries.jsonl', '--format', 'trec'];
    const { stdout, stderr } = await trails(...batch, '--k', '2');
    expect(stdout).toBe('q1 Q0 van 1 2 trails\nq1 Q0 ida 2 1 trails\nq3 Q0 rain 1 1 trails\n');
    expect(stderr).toContain('No match for question q2');
    expect((await trails(...batch, '--suppress', 'ida')).stdout).not.toContain(' ida ');
  });

  it('ranks a passage that was cut into parts once, and suppresses all of it', async () => {
    const long = { _id: 'log', text: 'The van stood in the rain at the quay. '.repeat(200) };
    writeFileSync(join(folder, 'long.jsonl'), lines(long, { _id: 'note', text: 'Rain fell.' }));
    const search = ['search', 'long.jsonl', '--question', 'van in the rain', '--format', 'trec'];
    expect((await trails(...search)).stdout.match(/Q0 \S+/g)).toEqual(['Q0 log', 'Q0 note']);
    expect((await trails(...search, '--suppress', 'log')).stdout.match(/Q0 \S+/g)).toEqual(['Q0 note']);
  });

  it.each([
    [['case'], /--question/],
    [['nowhere', '-q', 'van'], /no file or folder at nowhere/],
    [['case', '-q', 'van', '--k', '0'], /whole number from 1/],
    [['case', '-q', 'van', '--suppress', 'x'], /No fragment has the id "x"/],
    [['case', '--questions', 'case/staff.csv'], /Line 1 is not JSON/],
  ])('refuses %j with the cause', async (args, message) => {
    expect(await trails('search', ...args)).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  it("loads none of the server's libraries", () => {
    const script = `process.argv = ['node', 'trails', 'search', 'beir', '-q', 'van']; require(${JSON.stringify(builtCommand)});
      process.on('exit', () => console.error(Object.keys(require.cache).join()))`;
    const { stderr } = spawnSync(process.execPath, ['-e', script], { cwd: folder, encoding: 'utf8' });
    expect(stderr).toContain('libs/swarm');
    expect(stderr).not.toMatch(/node_modules\/(zod|@nestjs|@prisma|@e965)\//);
  });
});
