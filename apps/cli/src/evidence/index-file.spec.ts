import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { trails as runCommand } from '../../../../test/testing/served';
import { framed, PartReader } from './checked-parts';
import { readIndex } from './index-file';

const folder = fs.mkdtempSync(join(tmpdir(), 'trails-index-'));
const at = (name) => join(folder, name);
const trails = (...args) => runCommand(args, {}, { cwd: folder });
const lines = (records) => records.map((record) => JSON.stringify(record)).join('\n');
const question = 'Who employs the driver of the green van?';
const sighting = 'A green van stood at the quay. Its driver was Ida Holmgren.';
const withoutProgress = (text) => text.replace(/^.*: \d+ of \d+\n/gm, '');

function write(files) {
  for (const [name, content] of Object.entries<any>(files)) {
    fs.mkdirSync(dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
}

beforeAll(async () => {
  const days = Array.from({ length: 900 }, (_, day) => ({
    _id: `d${day}`,
    text: `Rain fell on day ${day}.`,
  }));
  write({
    'case/sighting.txt': sighting,
    'case/z/copy.txt': sighting,
    'case/staff.zip': zipSync({ 'staff.csv': Buffer.from('Name,Employer\nIda Holmgren,Ness Freight\n') }),
    'case/broken.docx': 'PK\x03\x04 and no more',
    'case/log.jsonl': lines([
      ...days,
      { _id: 'wash', text: 'The green van was washed.' },
      { _id: 'd1', text: 'The driver of a van was fined.' },
    ]),
    'case/asked.jsonl': lines([{ _id: 'q1', text: question }]),
  });
  expect(await trails('index', 'case', '--out', 'case/all.txt')).toMatchObject({ exitCode: 0, stdout: '' });
});
afterAll(() => fs.rmSync(folder, { recursive: true }));

it.each([
  [['search', '-q', question, '--json'], /"copies": \[\s*"case\/z\/copy.txt"[^]*broken.docx/],
  [['search', '-q', question, '--suppress', 'wash'], /case\/sighting.txt, line 1/],
  [['search', '--questions', 'case/asked.jsonl', '--format', 'trec'], /q1 Q0 wash/],
  [['extract', '--json'], /case\/staff.zip\/staff.csv/],
])('%j prints the same from an index as from the folder that it lies in', async ([name, ...args], holds) => {
  const fromFolder = await trails(name, 'case', ...args);
  expect(fromFolder.stdout).toMatch(holds);
  expect(fromFolder.stdout + fromFolder.stderr).not.toContain('all.txt');
  const fromIndex = await trails(name, 'case/all.txt', ...args);
  expect(fromIndex.stdout).toBe(fromFolder.stdout);
  expect(withoutProgress(fromIndex.stderr)).toBe(withoutProgress(fromFolder.stderr));
});

it('is for its owner alone, and replaces nothing but an index', async () => {
  expect(fs.statSync(at('case/all.txt')).mode & 0o777).toBe(0o600);
  expect(await trails('index', 'case', '--out', 'case/sighting.txt')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('already holds something else'),
  });
  write({ 'empty/none.txt': '' });
  const before = fs.readFileSync(at('case/all.txt'));
  expect((await trails('index', 'empty', '--out', 'case/all.txt')).exitCode).toBe(1);
  expect(fs.readFileSync(at('case/all.txt')).equals(before)).toBe(true);
});

it('is not passed over in silence when it is named beside other paths', async () => {
  expect(await trails('extract', 'case/all.txt', 'case/z')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('case/all.txt is an index'),
  });
});

it('says that options for reading come too late', async () => {
  expect((await trails('extract', 'case/all.txt', '--no-ocr')).stderr).toContain(
    'OCR options to `trails index`',
  );
});

it('is refused once its files change, from any working folder, and answers where they are absent', async () => {
  write({ 'live/a.txt': sighting, 'live/b.txt': 'Rain.', 'live/c.txt': 'Snow.' });
  await trails('index', 'live', '--out', 'live.index');
  write({ 'live/a.txt': 'Nothing was seen.', 'live/d.txt': 'Fog.' });
  fs.rmSync(at('live/b.txt'));
  const { stdout, stderr } = await runCommand(
    ['search', at('live.index'), '-q', 'van'],
    {},
    { cwd: tmpdir() },
  );
  expect(stderr).toMatch(/out of date: 1 file changed .*a.txt.*1 file added .*d.txt.*1 file gone .*b.txt/);
  expect(stdout).toBe('');
  fs.rmSync(at('live'), { recursive: true });
  expect((await trails('search', 'live.index', '-q', 'van')).stdout).toContain('Ida Holmgren');
});

it('refuses a file that is changed or cut anywhere, lengthened, or newer', () => {
  const whole = fs.readFileSync(at('case/all.txt'));
  const open = (bytes) => () => (write({ 'bad.index': bytes }), readIndex(at('bad.index')));
  const places = Array.from({ length: 40 }, (_, step) => Math.floor((whole.length * step) / 40));
  for (const place of [...places, 44, 48, 51, 52, whole.length - 8, whole.length - 1]) {
    const changed = Buffer.from(whole);
    changed[place] ^= 0x80;
    expect(open(changed)).toThrow(/bad.index is damaged/);
    expect(open(whole.subarray(0, place))).toThrow(/bad.index is damaged/);
  }
  expect(open(Buffer.concat([whole, Buffer.from('\n')]))).toThrow(/damaged/);
  expect(open('{"format":"pheromone-trails-index","version":12}\n')).toThrow(/format 12, from a newer/);
});

it("builds the graph anew when the checkpoint is another release's", async () => {
  const whole = fs.readFileSync(at('case/all.txt'));
  const start = whole.indexOf('\n') + 1;
  const file = fs.openSync(at('case/all.txt'), 'r');
  const reader = new PartReader(file, start);
  const header = { ...JSON.parse(reader.next().toString()), build: 'earlier' };
  const segments = header.outcomes.filter(({ hasSegment }) => hasSegment).map(() => reader.next());
  fs.closeSync(file);
  const parts = [
    Buffer.from(JSON.stringify(header)),
    ...segments,
    Buffer.from('another layout'),
    Buffer.of(),
  ];
  write({ 'earlier.index': Buffer.concat([whole.subarray(0, start), ...framed(parts)]) });
  const { stdout, stderr } = await trails('search', 'earlier.index', '-q', question, '--json');
  expect(stderr).toContain('Another release made earlier.index');
  expect(stdout).toBe((await trails('search', 'case', '-q', question, '--json')).stdout);
});
