import { rtfText } from '../rtf/read-rtf';
import { read, texts } from '../testing/files';

const FONTS = String.raw`{\fonttbl{\f0 Arial;}{\f1\fcharset204 Arial Cyr;}{\f2\fcharset128 Mincho;}{\f3\fcharset2 Wingdings;}}`;
const rtf = (body: string) => String.raw`{\rtf1\ansi\ansicpg1252\deff0${FONTS}{\*\generator Pen;}${body}}`;
const unicode = (code: number) => `\\u${code}`;

describe('RTF', () => {
  it.each([
    ['its code page', String.raw`M\'fcller paid \'805 \{net\}`, 'Müller paid €5 {net}'],
    ["a font's code page", String.raw`{\f1 \'cf\'e8\'f0\'f1} {\f2 \'8b\'cb\'8eR}`, 'Пирс 桐山'],
    ['Unicode', String.raw`${unicode(1055)}?{\uc2${unicode(-10179)}??${unicode(-8704)}\'3f\'3f}!`, 'П😀!'],
    ['a symbol font', String.raw`{\f3 \'fd} Resident`, '☒ Resident'],
    ['numbers', String.raw`{\listtext 7.1\tab}Pay.\par{\listtext\'b7\tab}Soon.\par`, '7.1 Pay.\n\nSoon.'],
    ['a field', String.raw`On {\field{\*\fldinst DATE}{\fldrslt 4 March}}.`, 'On 4 March.'],
    ['a tick', String.raw`{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\ffres1}}}{\fldrslt}} Yes`, '☒ Yes'],
    [
      'a deletion',
      String.raw`{\*\revtbl{Unknown;}{Per Ek;}}Pay {\deleted\revauthdel1 twice }now.`,
      'Pay [deleted by Per Ek: twice] now.',
    ],
    [
      'a text box',
      String.raw`Body{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt Box\par}}{\shprslt Box}}\par`,
      'Body\n\nBox',
    ],
    ['HTML inside it', String.raw`{\*\htmltag <p>}\htmlrtf {\htmlrtf0 Hello\htmlrtf\par}\htmlrtf0`, 'Hello'],
  ])('gives the text of a body with %s', async (_, body, text) => {
    expect(await rtfText(Buffer.from(rtf(body)))).toBe(text);
  });

  it('reads headings, tables, notes and headers, each with its place', async () => {
    const row = (a, b) => String.raw`\trowd\cellx1\cellx2\pard\intbl ${a}\cell ${b}\cell\row`;
    const body = String.raw`{\stylesheet{\s1 heading 1;}}{\header Ness Freight\par}\pard\s1 Crew\par
      \pard Two sailed.{\footnote Or three.}{\*\atnauthor Per Ek}{\*\annotation Check.}\par
      ${row('Name', 'Town')}${row('Ida Holm', 'Ness')}\pard\par`;
    expect((await read('a.doc', rtf(body))).passages).toMatchObject([
      { text: 'Crew\n\nTwo sailed.[1]', locator: { heading: 'Crew', paragraph: 1 } },
      { text: 'Name: Ida Holm; Town: Ness', locator: { table: 1, row: 2 } },
      { text: 'Or three.', locator: { part: 'footnote 1', paragraph: 1 } },
      { text: 'Comment by Per Ek: Check.', source: 'Per Ek' },
      { text: 'Ness Freight', locator: { part: 'header' } },
    ]);
  });

  it('warns of a file that is cut short, and refuses one nested too deeply', async () => {
    expect((await read('a.rtf', rtf('Cut').slice(0, -1))).warnings).toEqual([
      expect.stringContaining('too early'),
    ]);
    await expect(texts('a.rtf', rtf('{'.repeat(3000)))).rejects.toMatchObject({ code: 'too-large' });
  });
});
