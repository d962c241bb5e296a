import { describeWhen } from '@trails/contracts';
import { dayOf } from './calendar';
import { findTimes } from './find-times';

/** A Wednesday. */
const TODAY = '2024-03-06';

const read = (text, more = {}) =>
  findTimes({ text, date: TODAY, ...more }).map(({ when, assumptions }) =>
    [describeWhen(when).replace(' (zone unknown)', ''), ...assumptions].join(' | '),
  );

it.each([
  ['The van left on 2 May 2019.', '2 May 2019'],
  ['The van left on Thursday, May 2nd, 2019 at 4:15 p.m. for good.', '2 May 2019, 16:15'],
  ['Der Wagen fuhr am 2. Mai 2019 ab.', '2 May 2019'],
  ['The van was logged 2019-05-02T16:15:00-05:00 at the gate.', '2 May 2019, 16:15 (UTC−5)'],
  ['The call is set for 9 am CET on 7 March 2024.', '7 Mar 2024, 09:00 (UTC+1)'],
  ['The call was at 9 am CST on 1 March 2024.', '1 Mar 2024, 09:00'],
  ['The pier was closed 2-4 May 2019.', '2 May 2019 to 4 May 2019'],
  ['The pier was closed from 10:00 to 11:30 on 2 May 2019.', '2 May 2019, 10:00 to 11:30'],
  ['The firm was founded in 1998.', '1998'],
  ['The firm grew in the 1990s.', 'about 1990 to 1999'],
  ['The firm was sold in late June 2001.', 'about Jun 2001'],
  ['The firm was sold in June.', 'Jun 2023 | year'],
  ['The firm will be sold in June.', 'Jun 2024 | year'],
  ['The van left on December 30.', '30 Dec 2023 | year'],
  ['The van left on 25/12/2023.', '25 Dec 2023'],
  ['The van left on 3/2/2024.', '2 Mar 2024 | day-month-order'],
  ['The van left yesterday evening.', '5 Mar 2024, evening | relative'],
  ['The van left last night at about 11 pm.', 'about 5 Mar 2024, 23:00 | relative'],
  ['The van left on Monday.', '4 Mar 2024 | relative'],
  ['The van will leave on Monday.', '11 Mar 2024 | relative'],
  ['He warned Monday that the van will leave.', '4 Mar 2024 | relative'],
  ['The van left three days ago.', '3 Mar 2024 | relative'],
  ['The van was sold last month.', 'Feb 2024 | relative'],
  ['The van left at 2:30 without him.', '6 Mar 2024, 14:30 | half-day | day'],
  ['The van left at 1430, with two men.', '6 Mar 2024, 14:30 | day'],
  ['On 2 May 2019 the van, a grey one, left at noon.', '2 May 2019, 12:00'],
  ['Harbour News\n6 March 2024\n\n1018 - An alarm has gone off. 6 Mar 2024', '6 Mar 2024, 10:18 | day'],
  ['1937 - The police have left the pier. 6 Mar 2024', '6 Mar 2024, 19:37 | day'],
  ['1937 - The pier is built of stone.', '1937'],
  ['Update, 7:45 PM: The police have left.', '6 Mar 2024, 19:45 | day'],
])('reads %j', (text, expected) => expect(read(text)).toEqual([expected]));

it.each([
  'She may 10 times have said so.',
  'He lives at 1400 Mill Road and paid $2019.',
  'See John 3:16, clause 1.2.10 and part A-2019-05.',
  'It is sold in 2000 shops and has 1998 parts.',
  'The office closes every Monday.',
  'There was no 2023-02-31 in any calendar.',
  'Harbour News Today\n\n6 March 2024\n\nThe pier is closed.',
])('finds no time in %j', (text) => expect(read(text)).toEqual([]));

it('counts nothing from a document that has no date', () => {
  expect(read('He left yesterday at 9 am, as he did on 2 May 2019 too.', { date: undefined })).toEqual([
    '2 May 2019, 09:00',
  ]);
  expect(read('He left on Monday at 9 am.', { date: undefined })).toEqual([]);
});

it('quotes the sentence, what a date heads, or the cell', () => {
  const quotes = (text, more = {}) =>
    findTimes({ text, date: TODAY, ...more }).map(({ quote }) => text.slice(quote.start, quote.end));
  expect(quotes('It rained. Mr. Holm left in 1998. It cleared.')).toEqual(['Mr. Holm left in 1998.']);
  expect(quotes('2 May 2019\nThe van left. It rained.')).toEqual(['2 May 2019\nThe van left.']);
  expect(quotes('Date: 2024-03-06; Born: 1981-12-19; Post: guard', { isRow: true })).toEqual([
    'Born: 1981-12-19',
  ]);
});

it('knows the days of the calendar', () => {
  for (const year of [1900, 2000, 2023, 2024])
    for (let month = 1; month <= 12; month++)
      for (let day = 28; day <= 32; day++)
        expect(!!dayOf(year, month, day)).toBe(new Date(Date.UTC(year, month - 1, day)).getUTCDate() === day);
});

it('gives only real times within the text, whatever the pieces', () => {
  const pieces =
    '0 9 12 31 1430 2024 May Monday at in from to - : / . , pm UTC +0100 T \n last night ago'.split(' ');
  let seed = 7;
  const next = (size) => (seed = (seed * 48271) % 2147483647) % size;
  for (let round = 0; round < 3000; round++) {
    const text = Array.from({ length: 12 }, () => pieces[next(pieces.length)] + ['', ' ', ' '][next(3)]).join(
      '',
    );
    for (const { when, start, end, quote } of findTimes({ text, date: TODAY })) {
      const isSound =
        !Number.isNaN(new Date(when.date).getTime()) &&
        quote.start <= start &&
        start < end &&
        quote.end <= text.length;
      expect([text, isSound]).toEqual([text, true]);
    }
  }
});

it('reads a very long record in linear time', () => {
  const started = process.cpuUsage();
  for (const piece of ['1 ', '1937 - x\n', 'May ', ' ', '1:'])
    expect(findTimes({ text: piece.repeat(1e6 / piece.length), date: TODAY }).length).toBeLessThanOrEqual(40);
  expect(process.cpuUsage(started).user / 1e6).toBeLessThan(2);
});
