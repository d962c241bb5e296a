import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { paragraph, read, texts, wordFile, wordTable, zip } from '../testing/files';

const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

const long = (topic: string) =>
  `The ${topic} was inspected and found to be in working order. `.repeat(5).trim();

describe('text', () => {
  it('gives each paragraph its line, and joins a short one to the next', async () => {
    const { passages } = await read('a.txt', `${long('crane')}\n\n\nA note.\n\n${long('winch')}\n`);
    expect(passages.map(({ text, locator }) => [locator.line, text])).toEqual([
      [1, long('crane')],
      [4, `A note.\n\n${long('winch')}`],
    ]);
  });

  it('cuts a long paragraph between sentences, and not after a title or an initial', async () => {
    const pieces = await texts('a.txt', 'Then Dr. Ida B. Holm signed the register at the gate. '.repeat(60));
    expect(pieces.length).toBeGreaterThan(3);
    for (const piece of pieces) expect(piece).toMatch(/^Then .* gate\.$/);
  });

  it.each(['二氧化碳', '👩‍👩‍👧', 'e\u0301'])('never cuts inside %s', async (unit) => {
    for (const lead of ['', 'x', 'xx', 'xxx']) {
      const pieces = await texts('a.txt', lead + unit.repeat(1000));
      const characters = (text: string) =>
        Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
      expect(pieces.length).toBeGreaterThan(1);
      expect(pieces.flatMap(characters)).toEqual(characters(lead + unit.repeat(1000)));
    }
  });

  it('gives slices of bounded size that make up the text again', async () => {
    const part = fc.constantFrom(
      'word',
      'Word',
      ' ',
      '. ',
      '\n',
      '\n\n',
      '\r\n',
      '二氧化碳',
      '。',
      '😀',
      '# ',
      'x'.repeat(400),
    );
    const source = fc.array(part, { maxLength: 300, size: 'max' }).map((parts) => `a${parts.join('')}`);
    const property = fc.asyncProperty(source, fc.constantFrom('a.txt', 'a.md'), async (content, name) => {
      const { text, passages } = await read(name, content);
      expect(text).toBe(content.replaceAll('\r\n', '\n'));
      for (const { text: quoted, locator } of passages) {
        expect(text.slice(locator.start, locator.end)).toBe(quoted);
        expect(text.slice(0, locator.start).split('\n')).toHaveLength(locator.line!);
        expect(quoted.length).toBeLessThanOrEqual(1100);
        expect(Buffer.from(quoted).toString()).toBe(quoted);
      }
      expect(
        passages
          .map((passage) => passage.text)
          .join('')
          .replace(/\s/g, ''),
      ).toBe(content.replace(/\s/g, ''));
    });
    await fc.assert(property, { seed: 7, numRuns: 80 });
  });

  const sample = 'naïve ¿Cómo? ¾';
  it.each([
    ['UTF-8', Buffer.from(sample)],
    ['UTF-8 with a mark', Buffer.from(`\ufeff${sample}`)],
    ['UTF-16', Buffer.from(`\ufeff${sample}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${sample}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(sample, 'latin1')],
  ])('reads %s', async (_, bytes) => {
    expect(await texts('a.txt', bytes)).toEqual([sample]);
  });

  it('keeps UTF-8 in spite of a stray byte, and warns of it', async () => {
    const bytes = Buffer.concat([Buffer.from('José paid '), Buffer.from([0xa3]), Buffer.from('40.')]);
    expect(await read('a.txt', bytes)).toMatchObject({
      text: 'José paid \ufffd40.',
      warnings: [expect.stringContaining('could not be decoded')],
    });
  });

  it('drops colour codes and control characters', async () => {
    expect(await texts('a.log', '\x1b[31mgate\x1b[0m opened\0')).toEqual(['gate opened']);
  });

  it.each(['', ' \n\n '])('says that %j holds no text', async (content) => {
    await expect(read('a.txt', content)).rejects.toMatchObject({ code: 'no-text' });
  });
});

describe('Markdown', () => {
  it('titles passages by their headings, ignores a # in code, and reads front matter', async () => {
    const source =
      '---\ndate: 2024-03-14\nauthor: "Ida Holm"\n---\n# Notes\n\n## Quay\n\n```\n# no heading\n```\n';
    const { passages } = await read('a.md', source);
    expect(passages.at(-1)).toMatchObject({ title: 'Notes › Quay', date: '2024-03-14', source: 'Ida Holm' });
    expect(passages.at(-1)?.text).toContain('# no heading');
  });

  it('spells out the rows of a table', async () => {
    const { passages } = await read(
      'a.md',
      'Staff\n\n| Name | Role |\n|---|---|\n| Ida | clerk |\n\nThe end.',
    );
    expect(passages.map(({ text, locator }) => [locator.line, text])).toEqual([
      [1, 'Staff'],
      [5, 'Name: Ida; Role: clerk'],
      [7, 'The end.'],
    ]);
  });
});

describe('Word', () => {
  it('reads sections and tables in order, each titled by the document', async () => {
    const table = wordTable([
      ['Employer', 'Role'],
      ['Port of Ness', 'Clerk &amp; guard'],
    ]);
    const file = wordFile(
      paragraph('Ida Holm'),
      paragraph(long('crane')),
      paragraph('Experience', 'Heading1'),
      table,
    );
    const { passages } = await read('cv.docx', file);
    expect(passages.map(({ title, text }) => [title, text])).toEqual([
      ['Ida Holm', `Ida Holm\n\n${long('crane')}`],
      ['Ida Holm › Experience', 'Experience'],
      ['Ida Holm › Experience', 'Employer: Port of Ness; Role: Clerk & guard'],
    ]);
  });

  it('brings its pictures as files of their own, but for small ones', async () => {
    const picture = (id) =>
      `<w:p><w:r><w:pict><v:imagedata xmlns:v="urn:schemas-microsoft-com:vml" xmlns:r="${RELATIONSHIPS}" r:id="${id}"/></w:pict></w:r></w:p>`;
    const links = ['logo', 'scan'].map(
      (id) => `<Relationship Id="${id}" Type="${RELATIONSHIPS}/image" Target="${id}.png"/>`,
    );
    const file = zip({
      ...unzipSync(wordFile(paragraph('See below.'), picture('logo'), picture('scan'))),
      'word/_rels/document.xml.rels': `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${links.join('')}</Relationships>`,
      'word/logo.png': Buffer.alloc(500),
      'word/scan.png': Buffer.alloc(20_000),
    });
    const { children } = await read('memo.docx', file);
    expect(children.map(({ name, bytes }) => [name, bytes.length])).toEqual([
      ['memo.docx/picture 1.png', 20_000],
    ]);
  });

  it('names the format when the file is damaged', async () => {
    const reading = read('a.docx', wordFile(paragraph('text')).subarray(0, 60));
    await expect(reading).rejects.toMatchObject({
      code: 'malformed',
      message: expect.stringContaining('Word'),
    });
  });
});
