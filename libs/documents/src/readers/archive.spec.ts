import { gzipSync } from 'node:zlib';
import sevenZip from '7z-wasm';
import { readDocument } from '../read-document';
import { read } from '../testing/files';

const FILES = { 'notes/Пирс.txt': 'One', 'notes/.DS_Store': 'x', 'two.txt': 'Two '.repeat(9000) };
const contents = ({ children }) => children.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()]);

async function archive(type: string, ...options: string[]) {
  const module = await sevenZip({ print: () => {} });
  module.FS.mkdir('notes');
  for (const [name, text] of Object.entries(FILES)) module.FS.writeFile(name, text);
  module.FS.symlink('two.txt', 'link');
  module.callMain(['a', `-t${type}`, '-snl', ...options, 'out.x', 'notes', 'two.txt', 'link']);
  return module.FS.readFile('out.x');
}

describe.each([
  ['7z', () => archive('7z')],
  ['tar', () => archive('tar')],
  ['tar.gz', async () => gzipSync(await archive('tar'))],
])('%s', (_, make) => {
  it('gives its files by their paths, without clutter, and names a link that it leaves out', async () => {
    const document = await read('a', await make());
    expect(contents(document)).toEqual([
      ['a/notes/Пирс.txt', 'One'],
      ['a/two.txt', FILES['two.txt']],
    ]);
    expect(document.warnings).toEqual(['Left out (a link, not a file): link.']);
  });

  it('is refused when it would expand past its allowance', async () => {
    const file = { name: 'a', bytes: await make(), nesting: { depth: 1, allowanceBytes: 30_000 } };
    await expect(readDocument(file)).rejects.toMatchObject({ code: 'too-large' });
  });
});

it.each([[['-psecret']], [['-psecret', '-mhe']]])(
  'says that a 7z archive made with %j is encrypted',
  async (options) => {
    await expect(read('a.7z', await archive('7z', ...options))).rejects.toMatchObject({ code: 'encrypted' });
  },
);

it('keeps what comes before the cut in a tar archive, and refuses a 7z archive that is cut', async () => {
  const { children, warnings } = await read('a.tar', (await archive('tar')).subarray(0, 20_000));
  expect(contents({ children })).toEqual([['a.tar/notes/Пирс.txt', 'One']]);
  expect(warnings.join()).toContain('two.txt');
  await expect(read('a.7z', (await archive('7z')).subarray(0, 90))).rejects.toMatchObject({
    code: 'malformed',
  });
});

it('names the file in a gzip file after it', async () => {
  expect(contents(await read('logs/gate.csv.gz', gzipSync('a,b')))).toEqual([
    ['logs/gate.csv.gz/gate.csv', 'a,b'],
  ]);
});
