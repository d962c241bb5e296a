import { namesToReadBy } from '../read-by-names';
import { readDocument } from '../read-document';
import { compoundFile, paragraph, read, texts, wordFile, zip } from '../testing/files';
import { mailFile } from '../testing/pdf';

const contents = ({ children }) => children.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()]);

describe('HTML', () => {
  it('gives the text that a browser shows, with offsets that no markup shifts', async () => {
    const { text, passages } = await read(
      'a.html',
      `<title>Quay</title><meta property="og:site_name" content="The Post"><meta name="date" content="2024-03-14">
       <script>var hidden = 1</script><p>${'<b>Fish &amp; chips</b> <!-- note --> are sold here. '.repeat(9)}</p>
       <blockquote>“I <i>saw</i>&nbsp;it,” said Ida.</blockquote>
       <table><tr><th>Ship<th>Day<tr><td rowspan=2>Tern<td>Monday<tr><td>Friday</table>`,
    );
    const quotation = passages[1];
    expect(quotation).toMatchObject({
      text: '“I saw it,” said Ida.',
      title: 'Quay',
      source: 'The Post',
      date: '2024-03-14',
    });
    expect(text.slice(quotation.locator.start, quotation.locator.end)).toBe(quotation.text);
    expect(passages.slice(2).map((row) => row.text)).toEqual([
      'Ship: Tern; Day: Monday',
      'Ship: Tern; Day: Friday',
    ]);
    expect(text).not.toMatch(/hidden|note/);
  });
});

it('reads markup that is nested deeply, up to a limit', async () => {
  expect(await texts('a.html', `${'<font>'.repeat(1900)}Deep.`)).toEqual(['Deep.']);
  await expect(read('a.html', '<div>'.repeat(200_000))).rejects.toThrow(/2000 levels/);
});

describe('mail', () => {
  it("keeps the sender's own day, and makes each attachment a document", async () => {
    const document = await read(
      'a.eml',
      mailFile('=?UTF-8?Q?Caf=C3=A9?=', 'At noon.', { '../log.txt': 'Gate open' }),
    );
    expect(document.passages).toMatchObject([
      {
        text: expect.stringMatching(/To: per@example.com[^]*At noon\.$/),
        title: 'Café',
        source: 'Ida Holm',
        date: '2024-03-14T23:30:00-05:00',
      },
    ]);
    expect(contents(document)).toEqual([['a.eml/log.txt', 'Gate open']]);
  });

  it('splits a mailbox at its messages, and not at a paragraph that begins with From', async () => {
    const messages = [
      mailFile('One', 'Hello.\n\nFrom 9 to 5 we work.\n>From here on.'),
      mailFile('Two', 'Bye.'),
    ];
    const box = messages
      .map((message) => `From ida@example.com Thu Mar 14 23:30:00 2024\n${message}\n`)
      .join('');
    expect(contents(await read('Inbox', box))).toEqual([
      ['Inbox/message 1.eml', messages[0].replace('>From', 'From')],
      ['Inbox/message 2.eml', messages[1]],
    ]);
  });

  it('reads an Outlook message, in Unicode or in its code page', async () => {
    const file = compoundFile({
      '__substg1.0_0037001F': Buffer.from('Причал', 'utf16le'),
      '__substg1.0_0C1A001F': Buffer.from('Ida Holm', 'utf16le'),
      '__substg1.0_1000001E': Buffer.from('At the caf\xe9, \x805.', 'latin1'),
    });
    expect(await texts('a.msg', file)).toEqual(['From: Ida Holm\nSubject: Причал\n\nAt the café, €5.']);
  });
});

describe('zip', () => {
  it('names the files inside by their path, and leaves out clutter', async () => {
    const file = zip({
      'notes/naïve.txt': 'One',
      '../../up.txt': 'Two',
      '__MACOSX/._x': 'x',
      'notes/.DS_Store': 'x',
    });
    expect(contents(await read('a.zip', file))).toEqual([
      ['a.zip/notes/naïve.txt', 'One'],
      ['a.zip/up.txt', 'Two'],
    ]);
  });

  /** Rewrites a field of each entry in the archive's directory. */
  function patched(file: Uint8Array, patch: (bytes: Buffer, entry: number) => void) {
    const bytes = Buffer.from(file);
    for (const { index } of bytes.toString('latin1').matchAll(/PK\x01\x02/g)) patch(bytes, index); // eslint-disable-line no-control-regex
    return bytes;
  }

  it.each([
    ['a.zip', zip({ 'a.txt': 'x' })],
    ['a.docx', wordFile(paragraph('x'))],
  ])('refuses %s that would expand too far, before unpacking it', async (name, file) => {
    const bomb = patched(file, (bytes, entry) => bytes.writeUInt32LE(3e9, entry + 24));
    await expect(read(name, bomb)).rejects.toMatchObject({ code: 'too-large' });
  });

  it('does not unpack more than an entry declares', async () => {
    const liar = patched(zip({ 'a.txt': 'x'.repeat(100_000) }), (bytes, entry) =>
      bytes.writeUInt32LE(10, entry + 24),
    );
    await expect(read('a.zip', liar)).rejects.toMatchObject({ code: 'malformed' });
  });

  it('says that an archive is encrypted', async () => {
    const locked = patched(zip({ 'a.txt': 'x' }), (bytes, entry) => bytes.writeUInt16LE(1, entry + 8));
    await expect(read('a.zip', locked)).rejects.toMatchObject({ code: 'encrypted' });
  });

  it('shares one allowance among the archives inside, and stops at a depth of eight', async () => {
    const inner = zip({ 'a.txt': 'x'.repeat(60_000) });
    const outer = {
      name: 'a.zip',
      bytes: zip({ '1.zip': inner, '2.zip': inner }),
      nesting: { depth: 1, allowanceBytes: 100_000 },
    };
    await expect(readDocument((await readDocument(outer)).children[0])).rejects.toMatchObject({
      code: 'too-large',
    });

    let file = {
      name: 'a.zip',
      bytes: Array.from({ length: 9 }).reduce<Uint8Array>((bytes) => zip({ 'a.zip': bytes }), inner),
    };
    for (let depth = 0; depth < 8; depth++) [file] = (await readDocument(file)).children;
    await expect(readDocument(file)).rejects.toThrow(/8 levels/);
  });
});

describe('the choice of reader', () => {
  it('goes by content before name', async () => {
    expect(await texts('report.txt', wordFile(paragraph('From Word.')))).toEqual(['From Word.']);
    expect(await texts('export.xls', '<table><tr><td>From HTML.</table>')).toEqual(['From HTML.']);
    expect(await texts('export.xls', 'Name\tTown\nIda\tNess\n')).toEqual(['Name: Ida; Town: Ness']);
    expect(await texts('README.1st', 'Plain.')).toEqual(['Plain.']);
  });

  it('is the same for any order of names', () => {
    const names = ['a.txt', 'b.csv', 'c.log', 'd.wpd'];
    for (const order of [names, names.toReversed()]) {
      expect(namesToReadBy(Buffer.from('x'), order)).toEqual(['b.csv', 'a.txt', 'd.wpd']);
    }
  });

  it.each([
    ['a.doc', compoundFile({ WordDocument: Buffer.alloc(9) }), 'unsupported', /Save it as \.docx/],
    ['a.docx', compoundFile({ EncryptedPackage: Buffer.alloc(9) }), 'encrypted', /password/],
    ['a.xps', zip({ '[Content_Types].xml': '', 'Documents/1.fdoc': '' }), 'unsupported', /Save it as PDF/],
    [
      'a.bin',
      Buffer.from(Array.from({ length: 512 }, (_, index) => (index * 37) % 256)),
      'unsupported',
      /not text/,
    ],
  ])('explains why %s cannot be read', async (name, bytes, code, message) => {
    await expect(read(name, bytes)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });
});
