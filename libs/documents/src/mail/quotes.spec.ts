import { read } from '../testing/files';
import { finder, mail } from '../testing/mail';

const OWN = {
  source: 'Ida Holm',
  date: '2024-03-14T23:30:00-05:00',
  recipients: ['Per Ness <per@ness.example>'],
};

it('tells every passage of a body who sent it, to whom, when and in which conversation', async () => {
  const body = 'The crane stands idle until the inspector has come. '.repeat(60);
  const { passages } = await read('a.eml', mail(body, { References: '<root@x> <second@x>' }));
  expect(passages.length).toBeGreaterThan(3);
  for (const passage of passages)
    expect(passage).toMatchObject({ ...OWN, title: 'Re: Pier', thread: 'root@x' });
});

it('keeps the zone that a date gives by name', async () => {
  const { origin } = await read('a.eml', mail('Hello', { Date: 'Thu, 14 Mar 2024 23:30:00 EST' }));
  expect(origin.date).toBe(OWN.date);
});

it('gives one thread to a conversation, and another to a stranger with the same subject', async () => {
  const threadOf = async (headers) => (await read('a.eml', mail('Hello', headers))).passages[0].thread;
  const first = await threadOf({ Subject: 'Invoice', 'Message-ID': '<1@x>' });
  expect(await threadOf({ Subject: 'Paid', 'Message-ID': '<2@x>', 'In-Reply-To': '<1@x>' })).toBe(first);
  expect(await threadOf({ Subject: 'Invoice', 'Message-ID': '<3@x>' })).not.toBe(first);
  expect(await threadOf({ Subject: 'AW: Fwd: Invoice', 'Message-ID': '<4@x>' })).toBe('invoice');
});

it.each([
  ['Gmail', 'On Tue, Mar 12, 2024 at 9:05 AM Oda Brenn <oda@x.example>\nwrote:\n\n> '],
  ['Apple Mail', '> On 12 Mar 2024, at 09:05, Oda Brenn <oda@x.example> wrote:\n>\n> '],
  ['Thunderbird in German', 'Am 12.03.24 um 09:05 schrieb Oda Brenn:\n> '],
  ['Gmail in French', 'Le mar. 12 mars 2024 à 09:05, Oda Brenn <oda@x.example> a écrit :\n> '],
  ['Yahoo', 'On Tuesday, March 12, 2024, 9:05 AM, Oda Brenn <oda@x.example> wrote:\n\n'],
  ['GroupWise', '>>> Oda Brenn 03/12/24 09:05AM >>>\n'],
  [
    'Outlook',
    '-----Original Message-----\nFrom: Oda Brenn [mailto:oda@x.example]\nSent: Tuesday, March 12, 2024 9:05 AM\nTo: Holm, Ida\nSubject: Pier\n\n',
  ],
  [
    'Outlook in German',
    'Von: Oda Brenn <oda@x.example>\nGesendet: Dienstag, 12. März 2024 09:05\nAn: Ida Holm\nBetreff: Pier\n\n',
  ],
  [
    'a forward from Apple Mail',
    'Begin forwarded message:\n\n> From: Oda Brenn <oda@x.example>\n> Subject: Pier\n> Date: 12 March 2024 at 09:05:00\n> To: Ida Holm\n>\n> ',
  ],
  [
    'Notes',
    '----- Forwarded by Ida Holm/Ness on 03/14/2024 08:46 \nAM -----\n\n\tOda Brenn@QUAY\n\tSent by: Per Ness\n\t03/12/2024 09:05 AM\n\t\t To: Ida Holm/Ness@Ness\n\t\t cc: \n\t\t Subject: Pier\n\n',
  ],
  [
    'Notes, from outside',
    '"Oda Brenn" <oda@x.example> on 12/03/2024 09:05:00\nTo: ida@ness.example\ncc:\n\nSubject: Pier\n\n',
  ],
])('credits what %s quotes to its own author and date', async (_, opening) => {
  const find = await finder('a.eml', mail(`Agreed.\n\n${opening}The gate was open.`));
  expect(find('Agreed.')).toMatchObject(OWN);
  expect(find('Agreed.').isQuoted).toBeUndefined();
  expect(find('The gate')).toMatchObject({
    source: 'Oda Brenn',
    date: '2024-03-12T09:05:00',
    isQuoted: true,
  });
});

it('follows answers between quoted lines, and quotes within quotes', async () => {
  const find = await finder(
    'a.eml',
    mail(
      'Oda Brenn wrote:\n> Per Ness wrote:\n>> Who has the key?\n> I have.\n\nBring it.\n\n> And the van?\n\nSold.',
    ),
  );
  const sources = ['Who has', 'I have', 'Bring it', 'the van', 'Sold'].map((words) => find(words).source);
  expect(sources).toEqual(['Per Ness', 'Oda Brenn', 'Ida Holm', 'Oda Brenn', 'Ida Holm']);
});

it('follows quotations in HTML, but not a paragraph that is only indented', async () => {
  const html = `<blockquote>My terms.</blockquote><div class="gmail_quote"><div>On 12 Mar 2024 09:05, Oda Brenn wrote:</div>
    <blockquote class="gmail_quote"><p>The gate was open.</p></blockquote></div><p>Regards</p>`;
  const find = await finder('a.eml', mail(html, { 'Content-Type': 'text/html' }));
  expect(['My terms', 'The gate', 'Regards'].map((words) => find(words).source)).toEqual([
    'Ida Holm',
    'Oda Brenn',
    'Ida Holm',
  ]);
});

it('gives no author or date to a quotation that has none, and guesses no date', async () => {
  const find = await finder(
    'a.eml',
    mail('See:\n\n> Nameless.\n\nOn 01/02/2023 09:05, Oda Brenn wrote:\n> Old.'),
  );
  expect([find('Nameless').isQuoted, find('Nameless').source, find('Nameless').date]).toEqual([
    true,
    undefined,
    undefined,
  ]);
  expect([find('Old.').source, find('Old.').date]).toEqual(['Oda Brenn', undefined]);
});

it.each([
  'Your trip\n\nFrom: Oslo\nTo: Bergen\nDate: 12 March 2024 09:05\n\nHave a good one.',
  'On 12 March 2024 the auditor wrote:\n\nAll is well.',
  'Limits\n\n> 500 kg needs a crane.\n\n>From here on it is yours.',
])("leaves the sender's own words alone: %j", async (body) => {
  expect((await read('a.eml', mail(body))).passages.filter(({ isQuoted }) => isQuoted)).toEqual([]);
});

it('reads a mail that was saved as text, and cites it by line', async () => {
  const headers = (name, day) =>
    `From:\t${name}\nSent:\t${day} March 2024 09:05\nTo:\tPer Ness\nSubject:\tPier\n\n`;
  const find = await finder(
    'a.txt',
    `${headers('Ida Holm', 14)}Agreed.\n\n${headers('Oda Brenn', 12)}Open it.`,
  );
  expect(find('Agreed.')).toMatchObject({
    source: 'Ida Holm',
    date: '2024-03-14T09:05:00',
    recipients: ['Per Ness'],
  });
  expect(find('Open it.')).toMatchObject({ source: 'Oda Brenn', isQuoted: true, locator: { line: 8 } });
});
