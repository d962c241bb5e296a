import { readDocument } from '../read-document';
import { read, texts } from '../testing/files';
import { finder, mail, multipart } from '../testing/mail';
import { msgFile, packedRtf, pstFile, tnefFile } from '../testing/outlook';

const RTF = String.raw`{\rtf1\ansi\ansicpg1252 Herr M\'fcller has the key.\par}`;
const files = ({ children }) => children.map(({ name, bytes }) => [name, Buffer.from(bytes).toString()]);

describe('mail', () => {
  const message = multipart(
    'mixed',
    ['text/plain', 'Grüße.'],
    ['text/plain; name=list.txt\nContent-Disposition: attachment', 'Ness'],
  );

  it.each([
    ['a.txt', message],
    ['a.msg', message],
    ['mac.txt', message.replaceAll('\n', '\r')],
    ['a.eml', `From ida@ness.example Thu Mar 14 23:30:00 2024\n${message}`],
    ['1.', `\ufeff\r\n${message.replaceAll('\n', '\r\n')}`],
    ['a.emlx', `${message.length}    \n${message}<?xml version="1.0"?>\n<plist><dict/></plist>`],
    ['a.eml', Buffer.from(`\ufeff${message}`, 'utf16le')],
  ])('is known by its content under the name %s', async (name, content) => {
    const document = await read(name, content);
    expect(document.text).toBe((await read('a.eml', message)).text);
    expect(files(document)).toEqual([[`${name}/list.txt`, 'Ness']]);
  });

  it('does not take a note for mail', async () => {
    const note = 'Received: from the yard, 3 crates\nChecked: yes';
    expect(await texts('a.txt', note)).toEqual([note]);
  });

  it('reads a saved web page as a page', async () => {
    const page = multipart(
      'related',
      ['text/html', '<title>Quay</title><p>Søren bought it.'],
      ['text/css', 'p{}'],
    );
    const document = await read('a.mhtml', page.replace(/From: .*\nTo: .*/, 'From: <Saved by Blink>'));
    expect(document).toMatchObject({
      text: 'Søren bought it.',
      children: [],
      origin: { title: 'Quay', date: undefined },
    });
  });

  it('takes the HTML body beside a stub, and keeps both versions where they differ', async () => {
    const both = (plain: string) =>
      read(
        'a.eml',
        multipart('alternative', ['text/plain', plain], ['text/html', '<p>Pay 900 to Ness today.']),
      );
    expect(await both('Use an HTML viewer.')).toMatchObject({
      text: expect.stringMatching(/\n\nPay 900 to Ness today\.$/),
      children: [],
    });
    expect((await both('Pay *900* to Ness today.')).text).toContain('*900*');
    expect(files(await both('Pay 700 to Ness today.'))).toEqual([
      ['a.eml/plain version.txt', 'Pay 700 to Ness today.'],
    ]);
  });

  it('reads a body in RTF', async () => {
    const find = await finder(
      'a.eml',
      multipart('mixed', ['text/plain', ''], ['application/rtf; name=rtf-body.rtf', RTF]),
    );
    expect(find('Herr Müller has the key.').source).toBe('Ida Holm');
  });

  it.each([
    [
      'Груз прибудет в пятницу утром, документы уже у капитана порта.',
      (text) => text.replace(/[А-я]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - 0x350)),
    ],
    ['Herr Müller übergibt die Schlüssel.', (text) => text],
    ['Café at 5', (text) => text],
  ])('finds the charset that nothing declares: %s', async (text, encode) => {
    const [subject] = text.split(' ');
    const document = await read('a.eml', Buffer.from(encode(mail(text, { Subject: subject })), 'latin1'));
    expect(document.text).toContain(`Subject: ${subject}\n\n${text}`);
  });

  it('unwraps a winmail.dat, and keeps what comes before any damage', async () => {
    const attachments = [
      { 0x3707: 'Zahlungsempfänger.txt', 0x3701: Buffer.from('Ness') },
      { 0x3707: 'b.txt', 0x3701: Buffer.from('Holm') },
    ];
    const wrapped = tnefFile({ values: { 0x1009: packedRtf(RTF) }, attachments });
    const open = (bytes: Buffer) =>
      read('a.eml', multipart('mixed', ['application/ms-tnef; name=winmail.dat', bytes]));
    const document = await open(wrapped);
    expect(document.text).toContain('Herr Müller has the key.');
    expect(files(document)).toEqual([
      ['a.eml/Zahlungsempfänger.txt', 'Ness'],
      ['a.eml/b.txt', 'Holm'],
    ]);
    const damaged = await open(wrapped.subarray(0, -10));
    expect(damaged.children).toHaveLength(2);
    expect(damaged.warnings).toEqual([expect.stringContaining('damaged')]);
    expect((await read('winmail.dat', wrapped)).children).toHaveLength(2);
  });

  it.each([
    ['encrypted', multipart('mixed', ['application/pkcs7-mime; name=smime.p7m', Buffer.from([0x30, 0x80])])],
    ['encrypted', mail('-----BEGIN PGP MESSAGE-----\nhQEMA')],
    ['deed.pdf is empty', multipart('mixed', ['application/pdf; name=deed.pdf', ''])],
    ['cut short', message.replace('--b--', '')],
  ])('warns of what it cannot read: %s', async (words, content) => {
    expect((await read('a.eml', content)).warnings).toEqual([expect.stringContaining(words)]);
  });
});

describe.each([
  ['an Outlook message', (item) => read('a.msg', msgFile(item))],
  [
    'an item of a data file',
    async (item) => readDocument((await read('a.pst', pstFile({ Inbox: [item] }))).children[0]),
  ],
])('%s', (_, open) => {
  it("keeps its people, its thread, its sender's zone, its RTF body and its files", async () => {
    const document = await open({
      values: {
        0x001a: 'IPM.Note',
        0x0037: 'Причал и ключи от ворот',
        0x0039: new Date('2024-03-15T04:30:00Z'),
        0x007d: 'Date: Thu, 14 Mar 2024 23:30:00 -0500\r\nReferences: <root@x>\r\n',
        0x0c1a: 'Holm, Ida',
        0x0c1f: '/O=NESS/CN=IDA',
        0x1009: packedRtf(RTF),
      },
      recipients: [
        { 0x0c15: 1, 0x3001: 'Per Næss', 0x3003: 'per@ness.example' },
        { 0x0c15: 2, 0x3001: 'Oda Brenn', 0x3003: '/O=NESS/CN=ODA' },
      ],
      attachments: [{ 0x3707: 'nøkler.txt', 0x3701: Buffer.from('Three') }],
    });
    expect(document.passages).toMatchObject([
      {
        text: expect.stringMatching(
          /^From: Holm, Ida\nTo: Per Næss <per@ness.example>\nCc: Oda Brenn\n[^]*Müller has the key\.$/,
        ),
        title: 'Причал и ключи от ворот',
        date: '2024-03-14T23:30:00-05:00',
        recipients: ['Per Næss <per@ness.example>', 'Oda Brenn'],
        thread: 'root@x',
      },
    ]);
    expect(files(document)).toEqual([[expect.stringMatching(/\/nøkler\.txt$/), 'Three']]);
  });

  it('shows the fields of a contact and of an appointment', async () => {
    const contact = {
      0x001a: 'IPM.Contact',
      0x3001: 'Oda Brenn',
      0x3a1c: '+47 555 01 234',
      0x8083: 'oda@x.example',
    };
    expect((await open({ values: contact })).text).toBe(
      'Name: Oda Brenn\nEmail: oda@x.example\nMobile: +47 555 01 234',
    );
    const meeting = {
      0x001a: 'IPM.Appointment',
      0x8208: 'Pier 9',
      0x820d: new Date('2024-03-15T08:00:00Z'),
      0x1000: 'Bring keys.',
    };
    expect((await open({ values: meeting })).text).toMatch(
      /^Date: 2024-03-15T08:00:00.*\n\nStart: 2024-03-15T08:00:00Z\nLocation: Pier 9\n\nBring keys\.$/,
    );
  });
});

describe('an Outlook data file', () => {
  const note = (number: number) => ({ values: { 0x001a: 'IPM.Note', 0x1000: `Note ${number}` } });
  const store = pstFile({
    Inbox: [note(1), Buffer.alloc(40)],
    Sent: Array.from({ length: 30 }, (_, index) => note(index)),
  });

  it('names each item by its folder, and counts those that are damaged', async () => {
    const { children, warnings } = await read('backup', store);
    expect(children).toHaveLength(31);
    expect(children.slice(0, 2).map(({ name }) => name)).toEqual([
      'backup/Inbox/message 1.eml',
      'backup/Sent/message 01.eml',
    ]);
    expect(warnings).toEqual(['Left out (damaged): 1 of the 2 items in Inbox.']);
  });

  it('says that it is cut short', async () => {
    await expect(read('a.pst', store.subarray(0, 2000))).rejects.toThrow('cut short');
  });
});
