import { parseDate } from './dates';
import { readMasthead } from './masthead';

describe('parseDate', () => {
  it.each([
    '2024-03-14',
    '2024/3/14',
    '14.03.2024',
    '3/14/24',
    '14 March 2024',
    'March 14th, 2024',
    'Thursday, 14 Mar 2024',
    '14 of March of 2024',
    '14-Mar-24',
    '14. März 2024',
    '14 de marzo de 2024',
    '14 марта 2024 г.',
    '2024年3月14日',
  ])('reads %s', (text) => {
    expect(parseDate(text)).toBe('2024-03-14');
  });

  it.each([
    ['Thu, 14 Mar 2024 09:05:00 +0100', '2024-03-14T09:05:00+01:00'],
    ['March 14, 2024 at 12:30 AM', '2024-03-14T00:30:00'],
    ['14 March 2024 1405', '2024-03-14T14:05:00'],
  ])('reads the time in %s', (text, date) => {
    expect(parseDate(text)).toBe(date);
  });

  it.each(['01/02/2024', '30 February 2024', 'Room 14, 2024', 'Seen on 14 March 2024'])(
    'makes no date of %s',
    (text) => {
      expect(parseDate(text)).toBeUndefined();
    },
  );
});

describe('readMasthead', () => {
  const origin = { source: 'The Harbour Post', title: 'Crane fails', date: '2024-03-14' };

  it.each([
    'The Harbour Post\n\nCrane fails\n\n2024/03/14\n\nIt fell.',
    'The Harbour Post\nCrane fails\nBy Ida Holm\n14 March 2024\nIt fell.',
    'The Harbour Post\nIda Holm\nCrane fails\n14 March 2024\nIt fell.',
    'SOURCE: The Harbour Post\nTITLE: Crane fails\nPUBLISHED:\n14 March 2024\n\nIt fell.',
    'MEMO\nFrom: The Harbour Post\nDate: March 14, 2024\nSubject: Crane fails\n\nIt fell.',
  ])('reads %j', (text) => {
    expect(readMasthead(text)).toEqual(origin);
  });

  it('takes nothing from running text', () => {
    expect(readMasthead('It fell on 14 March 2024.\n\nNobody was hurt.')).toEqual({});
  });
});
