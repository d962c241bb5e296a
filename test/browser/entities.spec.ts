import { harbourFiles } from '../testing/evidence';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

it('accepts a duplicate, opens the fragments behind a tie, retypes, hides and exports', async () => {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, {
    ...harbourFiles,
    'staff.csv': 'First name,Last name,Post\nOrla,Quill,driver\nTomas,Reyl,clerk\n',
    'note.txt': 'A neighbour saw Orla Quil at the pier.',
  });
  const tab = await stage.open(analyst, casePath(params, 'names?view=duplicates'));
  await tab.button('Merge Orla Quill and Orla Quil').waitFor();
  await tab.review('duplicates');
  await tab.button('Merge Orla Quill and Orla Quil').click();
  await tab.sees('No likely duplicates');

  await tab.page.getByRole('tab', { name: 'People and things' }).click();
  await tab.link(/^Orla Quill/).click();
  await tab.sees('Named in 4 fragments of 4 documents');
  expect(await tab.region('Facts').innerText()).toMatch(/Post\s+driver/);
  await tab.button('1 shared with Brandt Haulage').click();
  await tab.page.getByRole('status').getByText('1 fragment').waitFor();
  expect(await tab.page.locator('main mark').allInnerTexts()).toEqual(['Orla Quill', 'Brandt Haulage']);
  await tab.review('entity');

  await tab.link('Brandt Haulage', tab.region('Often named with')).click();
  await tab.heading('Brandt Haulage').waitFor();
  await tab.button('Retype').click();
  await tab.page.getByRole('menuitem', { name: 'Place' }).click();
  await tab.sees('Place, says an analyst');
  await tab.button('Hide').click();
  await tab.button('Show again').waitFor();

  await tab.go('Names');
  await tab.sees('Hidden · 1');
  const csv = (await tab.download(tab.link('Export CSV'))).bytes.toString();
  expect(csv).toContain('"Orla Quill; Orla Quil"');
  expect(csv).not.toContain('Brandt');
});
