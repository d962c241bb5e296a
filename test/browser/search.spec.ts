import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();
const staff = 'First name,Last name,Post,Pay\nPetra,Quill,guard,900\nBo,Lund,guard,1200\nCy,Roe,cook,80';

it('narrows, saves and asks within a search, then works a table and cross-matches it', async () => {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, { ...harbourFiles, 'staff.csv': staff });
  const tab = await stage.open(analyst, casePath(params, 'search'));
  const box = tab.field('Search the full text');
  await box.fill('(Quill OR berth');
  await tab.sees('At character 1: this bracket is never closed.');
  await box.fill('Quill OR berth');
  await tab.sees('4 fragments, best match first');
  await tab.review('search-facets');
  await tab.button('txt 2').click();
  await tab.sees('2 fragments, best match first');
  expect(await box.inputValue()).toBe('(Quill OR berth) type:txt');
  expect(String((await tab.download(tab.button('Export hits'))).bytes)).toContain('manifest.txt');
  await tab.button('Save search').click();
  await tab.dialog().getByLabel('Name').fill('Quill in the notes');
  await tab.button('Save', tab.dialog()).click();
  await tab.button('Saved').waitFor();
  await tab.go('Search');
  await tab.link('Quill in the notes').click();
  await tab.link('Ask within these hits').click();
  await tab.field('Ask a question, or state a theory').fill(harbourQuestion);
  await tab.button('Find the chain').click();
  await tab.sees('found by the search “(Quill OR berth) type:txt”');

  await tab.page.goto(casePath(params, 'search/tables'));
  await tab.link('staff.csv').click();
  await tab.button('Pay').click();
  await tab.page.locator('tbody tr:first-child', { hasText: 'Roe' }).waitFor();
  await tab.field('Filter Pay').fill('>much');
  await tab.sees('give a number');
  await tab.field('Filter Pay').fill('>100');
  await tab.sees('2 of 3 rows');
  await tab.button('More for Post').click();
  await tab.page.getByRole('menuitem', { name: 'Count by this column' }).click();
  await tab.button('guard 2').waitFor();
  await tab.page.getByRole('menu').waitFor({ state: 'detached' });
  await tab.review('grid');
  await tab.button('Open row 2').click();
  await tab.dialog().getByText('Petra').first().waitFor();
  await tab.page.keyboard.press('Escape');

  await tab.button('More for Last name').click();
  await tab.page.getByRole('menuitem', { name: 'Cross-match this column' }).click();
  await tab.page.getByText('By surname').click();
  await tab.sees('Found 1 of 2 values');
  await tab.button('Orla Quill · 2').click();
  await tab.link(/^roster.txt/, tab.page.getByRole('article')).waitFor();
  await tab.review('cross-match');
});
