import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const root = join(__dirname, '../../..');
const main = join(root, 'dist/apps/cli/src/main.js');
const folder = mkdtempSync(join(tmpdir(), 'trails-cli-'));
const question = 'Who employs the driver of the green van?';
const lines = (...records: object[]) => records.map((record) => JSON.stringify(record)).join('\n');

function trails(...args: string[]) {
  return spawnSync(process.execPath, [main, ...args], { cwd: folder, encoding: 'utf8' });
}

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
  it('prints each document once, and lists on standard error what it could not read', () => {
    const { stdout, stderr, status } = trails('extract', 'case', '--json');
    expect(status).toBe(0);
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

describe('trails search', () => {
  it('shows a corridor across files, with its sources and reasons', () => {
    const { stdout } = trails('search', 'case', '--question', question);
    expect(stdout).toContain('case/sighting.txt, line 1');
    expect(stdout).toContain('case/staff.csv, row 2');
    expect(stdout).toMatch(/↓ .*Ida Holmgren/);
    expect(stdout).toContain('path strength, not truth');
  });

  it('says so when nothing matches', () => {
    const { stdout } = trails('search', 'case', '--question', 'zebras');
    expect(stdout).toContain('No match');
    expect(stdout).not.toContain('Corridor');
  });

  it('prints the same JSON for the same seed, and other receipts for another', () => {
    const run = (seed: string) =>
      trails('search', 'case', '--question', question, '--json', '--seed', seed).stdout;
    const first = run('a');
    expect(run('a')).toBe(first);
    expect(JSON.parse(run('b')).receiptsHash).not.toBe(JSON.parse(first).receiptsHash);
  });

  it("writes a TREC run under the corpus's own ids, and accepts them", () => {
    const batch = ['search', 'beir', '--questions', 'beir/queries.jsonl', '--format', 'trec'];
    const { stdout, stderr } = trails(...batch, '--k', '2');
    expect(stdout).toBe('q1 Q0 van 1 2 trails\nq1 Q0 ida 2 1 trails\nq3 Q0 rain 1 1 trails\n');
    expect(stderr).toContain('No match for question q2');
    expect(trails(...batch, '--suppress', 'ida').stdout).not.toContain(' ida ');
  });

  it.each([
    [['case'], /--question/],
    [['nowhere', '-q', 'van'], /no file or folder at nowhere/],
    [['case', '-q', 'van', '--k', '0'], /whole number from 1/],
    [['case', '-q', 'van', '--suppress', 'x'], /No fragment has the id "x"/],
    [['case', '--questions', 'case/staff.csv'], /Line 1 is not JSON/],
  ])('refuses %j with the cause', (args, message) => {
    expect(trails('search', ...args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  it("loads none of the server's libraries", () => {
    const script = `process.argv = ['node', 'trails', 'search', 'beir', '-q', 'van']; require(${JSON.stringify(main)});
      process.on('exit', () => console.error(Object.keys(require.cache).join()))`;
    const { stderr } = spawnSync(process.execPath, ['-e', script], { cwd: folder, encoding: 'utf8' });
    expect(stderr).toContain('libs/swarm');
    expect(stderr).not.toMatch(/node_modules\/(zod|@nestjs|@prisma|mammoth)\//);
  });
});
