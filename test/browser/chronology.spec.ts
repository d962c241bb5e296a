import { routes } from '@trails/contracts';
import { until } from '../testing/person';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

const mail = (from, to, date, subject, body) =>
  `From: ${from}\nTo: ${to}\nDate: ${date}\nSubject: ${subject}\n\n${body}\n`;
const [ORLA, IVO] = ['Orla Quill <orla@quay.example>', 'Ivo Brandt <ivo@quay.example>'];
const files = {
  'blog.txt': 'Quay Voices\nLive from the harbour\n6 March 2024\n\n0940 - Maud Tern has unlocked the gate.\n',
  'ask.eml': mail(ORLA, IVO, 'Wed, 6 Mar 2024 17:00:00 +0100', 'Berth', 'Is the northern berth free?'),
  'reply.eml': mail(IVO, ORLA, 'Wed, 6 Mar 2024 11:30:00 -0500', 'Re: Berth', 'It is yours.'),
};

it('corrects and adds events while a colleague watches, and follows a count to its thread', async () => {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, files);
  const tab = await stage.open(analyst, casePath(params, 'timeline'));
  const times = () => tab.page.locator('time').allInnerTexts();
  await tab.sees('zone unknown');
  expect(await times()).toEqual(['09:40', '17:00', '11:30']);

  await tab.sees(/(17:30 in UTC\+1|11:00 in UTC−5)/);

  await tab.button('Correct').first().click();
  await tab.field('Time of day').fill('23:10');
  await tab.button('Save', tab.dialog()).click();
  await tab.sees('Corrected from 6 Mar 2024, 09:40');
  expect(await times()).toEqual(['17:00', '11:30', '23:10']);

  await tab.button('Add an event').click();
  await tab.field('What happened').fill('The keys are copied');
  await tab.field(/^Date/).fill('24-02');
  await tab.button('Add event').click();
  await tab.sees('Did you mean 2024?');
  await tab.field(/^Date/).fill('2024-02');
  await tab.button('Add event').click();
  await tab.heading('Feb 2024').waitFor();
  await analyst.api(routes.addEvent, { params, body: { when: { date: '2023' }, text: 'The firm is sold' } });
  await tab.sees('The firm is sold');
  await tab.review('chronology');

  await tab.page.getByRole('tab', { name: 'Who wrote to whom' }).click();
  await tab.link('1 message from Ivo Brandt to Orla Quill').first().click();
  await tab.sees('1 of 2');
  await tab.link('Berth').click();
  await tab.sees('It is yours.');
  expect(await times()).toEqual(['6 Mar 2024, 17:00 (UTC+1)', '6 Mar 2024, 11:30 (UTC−5)']);
});

it("dates a note by the analyst's own day, queries a short year, clears the date and shows a rating", async () => {
  const { analyst, params } = await stage.newCase();
  const tab = await stage.open(analyst, casePath(params, 'documents'), { timezoneId: 'Pacific/Auckland' });
  await tab.page.clock.setFixedTime('2024-03-06T20:00:00Z');
  await tab.button(/note/i).first().click();
  await tab.field('Title').fill('Seen');
  await tab.field(/^Note/).fill('A grey van.');
  await tab.button('Add note').click();
  const date = await until(async () => (await analyst.api(routes.listDocuments, { params })).items[0]?.date);
  expect(date).toBe('2024-03-07T09:00:00+13:00');

  await tab.button(/^Actions for/).click();
  await tab.page.getByRole('menuitem', { name: /^Date, source/ }).click();
  const field = tab.dialog().locator('input[type=date]');
  await field.fill('0024-03-06');
  await tab.field('Author or outlet').focus();
  await tab.sees('Did you mean 2024?');
  await field.fill('');
  await tab.page.getByRole('combobox', { name: 'Reliability' }).click();
  await tab.page.getByRole('option', { name: 'Doubtful' }).click();
  await tab.button('Save', tab.dialog()).click();
  await until(async () => (await analyst.api(routes.listDocuments, { params })).items[0].date === null);
  await tab.go('Sources');
  await tab.page.getByRole('cell', { name: 'Doubtful', exact: true }).waitFor();
});
