import { pdfFile } from '../../libs/documents/src/testing/pdf';
import { harbourFiles, harbourJoin } from '../testing/evidence';
import { until } from '../testing/person';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

async function caseWith(files) {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, files);
  return { analyst, params };
}

it('tests a finding: verified, over seeds, against baselines, and without a source', async () => {
  const { analyst, params } = await caseWith(harbourFiles);
  const run = await analyst.run(params, { question: harbourJoin });
  const tab = await stage.open(analyst, casePath(params, `runs/${run.id}`));
  await tab.button('Verify').click();
  await tab.sees('The hashes match');
  expect(await tab.dialog().getByText(run.hash).count()).toBe(2);
  await tab.review('verify');
  await tab.button('Close').click();

  await tab.page.getByRole('tab', { name: 'What if' }).click();
  await tab.sees('comes first 20 times');
  expect(await tab.page.getByRole('listitem').filter({ hasText: 'Orla Quill drives' }).innerText()).toContain(
    'Rests on it',
  );
  await tab.button(/Keyword search\s*Misses step 2/).click();
  await tab.review('what-if');

  await tab.page.getByRole('tab', { name: 'Corridor' }).click();
  await tab.button('Suppress').nth(1).click();
  await tab.page.getByRole('menuitem', { name: 'All of roster.txt' }).click();
  // Nothing else says who employs the driver.
  await tab.sees('The second run finds no corridor');
  expect(await tab.region('As it was').getByText('Only in this run').count()).toBe(3);
  await tab
    .region(/^Without/)
    .getByText('Not found')
    .first()
    .waitFor();
  await tab.review('compare');
});

it('finds words, follows a name, narrows the timeline, and empties the unread list', async () => {
  const log = 'Date,Entry\n2024-03-02,Orla Quill booked the van\n2023-11-20,The quay was repainted';
  const { analyst, params } = await caseWith({ ...harbourFiles, 'log.csv': log });
  const tab = await stage.open(analyst, casePath(params, 'search'));
  await tab.field('Search the full text').fill('violin');
  await tab.sees('1 fragment, best match first');
  expect(await tab.page.locator('main mark').innerText()).toBe('violins');
  await tab.review('search');

  await tab.button('Names and links').click();
  await tab.link(/^Orla Quill/, tab.dialog()).waitFor();
  await tab.review('fragment');
  await tab.link(/^Orla Quill/, tab.dialog()).click();
  await tab.sees('Named in 3 fragments of 3 documents');
  await tab.review('name');
  await tab.go('Names');
  await tab.link(/^Brandt Haulage/).waitFor();
  await tab.review('names');

  await tab.go('Timeline');
  await tab.sees('2 entries');
  await tab.button('2024').click();
  await tab.sees('1 entry');
  await tab.heading('Saturday 2 Mar 2024').waitFor();

  await tab.go('Unread');
  await tab.sees('5 of 6 fragments unread');
  await tab.review('unread');
  await tab.page.setViewportSize({ width: 1280, height: 300 });
  await tab.page.getByRole('article').last().scrollIntoViewIfNeeded();
  await tab.go('Manage');
  await tab.heading('Manage this case').waitFor();
  expect(await tab.page.getByRole('main').evaluate((main) => main.scrollTop)).toBe(0);
  await tab.go('Unread');
  await tab.button('Mark these 5 as read').click();
  await tab.sees('Nothing is unread');
});

it('opens a large case on what the run touched, and expands it by keyboard', async () => {
  const line = (index) =>
    JSON.stringify({ text: `Parcel PX-${1000 + index} travelled with parcel PX-${1001 + index}.` });
  const lines = Array.from({ length: 200 }, (_, index) => line(index));
  const { analyst, params } = await caseWith({
    'parcels.jsonl': [...lines, '{"text":"Amber was hidden in PX-1100."}'].join('\n'),
  });
  const run = await analyst.run(params, { question: 'Where was amber hidden?', ticks: 1 });
  const tab = await stage.open(analyst, casePath(params, `runs/${run.id}?tab=fragments`));
  const listed = tab.page.getByRole('tabpanel').getByRole('button');
  await listed.first().waitFor();
  const before = await listed.count();
  expect(before).toBeLessThan(10);
  expect(await listed.first().innerText()).toContain('Corridor, step 1');
  await listed.filter({ hasText: 'Amber' }).press('Enter');
  await tab.button('Add to the map').press('Enter');
  await until(async () => (await listed.count()) > before);
});

it('opens the real page of a PDF with the quotation highlighted', async () => {
  const { analyst, params } = await caseWith({
    'report.pdf': await pdfFile(['Nothing of note on this page.', harbourFiles['manifest.txt']]),
  });
  const tab = await stage.open(analyst, casePath(params, 'search?q=violins'));
  await tab.link('report.pdf, page 2').click();
  await tab.page.getByRole('img', { name: 'Page 2 of the original' }).waitFor();
  await tab.page.locator('[data-highlight]').first().waitFor();
  await tab.review('original');
  await tab.button('Page before').click();
  await tab.page.getByRole('img', { name: 'Page 1 of the original' }).waitFor();
  expect(await tab.page.locator('[data-highlight]').count()).toBe(0);
});
