import { read, texts } from '../testing/files';

const card = (...lines: string[]) => ['BEGIN:VCARD', ...lines, 'END:VCARD\r\n'].join('\r\n');
const calendar = (...lines: string[]) =>
  ['BEGIN:VCALENDAR', 'VERSION:2.0', ...lines, 'END:VCALENDAR'].join('\r\n');

it('reads a contact of each vCard version as a row', async () => {
  const file =
    card(
      'VERSION:2.1',
      'N;CHARSET=ISO-8859-1;ENCODING=QUOTED-PRINTABLE:N=E6ss;=',
      'P=E5l',
      'TEL;CELL;PREF:555 01',
    ) +
    card(
      'VERSION:3.0',
      'N:Holm;Ida;;;',
      'FN:Ida Holm',
      'item1.TEL:555 02',
      'item1.X-ABLabel:Boat',
      'ADR;TYPE=HOME:;;Quay 1\\, rear;Ber',
      ' gen;;;',
      'BDAY:1970-05-06',
    ) +
    card(
      'VERSION:4.0',
      'FN:Oda',
      'TEL;VALUE=uri:tel:+47-555-03',
      'PHOTO:data:image/png;base64,AAAA',
      'BDAY:19800102',
    );
  expect(await texts('contacts.txt', file)).toEqual([
    'Name: Pål Næss; Phone (cell): 555 01',
    'Name: Ida Holm; Phone (boat): 555 02; Address (home): Quay 1, rear, Bergen; Birthday: 1970-05-06',
    'Name: Oda; Phone: +47-555-03; Birthday: 1980-01-02',
  ]);
});

it('keeps the other contacts of a damaged file, and says what is missing', async () => {
  const { passages, warnings } = await read('a.vcf', `${card('FN:Ida', 'stray words')}BEGIN:VCARD\r\nFN:Oda`);
  expect(passages.map(({ text }) => text)).toEqual(['Name: Ida', 'Name: Oda']);
  expect(warnings).toEqual([expect.stringContaining('stray words'), expect.stringContaining('cut short')]);
});

it('gives an event its organiser, its guests, its files and its time with the zone', async () => {
  const event = (start: string, ...lines: string[]) => [
    'BEGIN:VEVENT ',
    `DTSTART${start}`,
    ...lines,
    'END:VEVENT',
  ];
  const { passages, children } = await read(
    'a.ics',
    calendar(
      ...['BEGIN:VTIMEZONE', 'TZID:India Standard Time', 'BEGIN:STANDARD', 'DTSTART:16010101T000000'],
      ...['TZOFFSETFROM:+0530', 'TZOFFSETTO:+0530', 'END:STANDARD', 'END:VTIMEZONE'],
      ...event(
        ';TZID=Europe/Oslo:20240701T090000',
        'SUMMARY:Handover',
        'RRULE:FREQ=WEEKLY',
        'ORGANIZER;CN="Holm; Ida":mailto:ida@x.example',
        'ATTENDEE;PARTSTAT=DECLINED:mailto:per@x.example',
        'ATTACH;ENCODING=BASE64;VALUE=BINARY;X-FILENAME=a.txt:S2V5',
      ),
      ...event(';TZID=India Standard Time:20240701T090000'),
      ...event(':20240701T090000Z'),
      ...event(';VALUE=DATE:20240701'),
      ...event(':20240701'),
    ),
  );
  expect(passages.map(({ date }) => date?.slice(10))).toEqual([
    'T09:00:00+02:00',
    'T09:00:00+05:30',
    'T09:00:00Z',
    '',
    '',
  ]);
  expect(passages[0]).toMatchObject({
    title: 'Handover',
    source: 'Holm; Ida',
    recipients: ['per@x.example'],
  });
  expect(passages[0].text).toMatch(/Repeats: FREQ=WEEKLY.*Attendee \(declined\): per@x.example$/);
  expect(children).toMatchObject([{ name: 'a.ics/entry 1/a.txt', bytes: Buffer.from('Key') }]);
});
