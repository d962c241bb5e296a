import { routes } from '@trails/contracts';
import { harbourTeam } from '../commons/testing/team';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

const select = (words) =>
  words.evaluate((element) => {
    const range = document.createRange();
    range.setStart(element.firstChild, 4);
    range.setEnd(element.firstChild, 20);
    getSelection().removeAllRanges();
    getSelection().addRange(range);
  });

it('collects from the reader into a casebook that a colleague sees live, and keeps a note that is being typed', async () => {
  const { ada, bo, params, documentId } = await harbourTeam(stage.server);
  await ada.api(routes.createHypothesis, { params, body: { text: 'Quill took the violins' } });
  const watcher = await stage.open(bo, casePath(params, 'casebook'));
  const tab = await stage.open(ada, casePath(params, `documents/${documentId('manifest.txt')}`));
  await tab.page.getByText('The crate of violins').hover();
  await select(tab.page.locator('[data-words-of]'));
  await tab.button('Save quotation').click();
  await watcher.sees('“crate of violins”');

  await tab.button('Weigh').click();
  await tab.button('Supports', tab.dialog()).click();
  await tab.sees('Supports H1');
  await tab.review('weigh');
  await tab.page.keyboard.press('Escape');
  await tab.button('Tag').click();
  await tab.field('Tags').fill('custody');
  await tab.page.keyboard.press('Enter');
  await watcher.sees('2 entries');
  await watcher.field('Filter by tag').click();
  await watcher.page.getByRole('option', { name: 'custody (1)' }).click();
  await watcher.sees('1 entry');
  await watcher.sees('H1: Quill took the violins');

  await watcher.button('Note').click();
  await watcher.field('Note').fill('Ask the porter');
  await watcher.go('Documents');
  await watcher.link(/^staff/, watcher.page.getByRole('navigation', { name: 'Folders' })).click();
  await watcher.page.getByText('ledger.md').waitFor({ state: 'detached' });
  await watcher.sees('roster.txt');
  await watcher.go('Casebook');
  await watcher.button('Save note').click();
  await watcher.sees('Note: Ask the porter');
  await watcher.review('casebook');
});

it('holds an eight-column matrix still, and within 1024 px, while it is marked', async () => {
  const team = await harbourTeam(stage.server);
  const { ada, params } = team;
  await team.run(ada, { asHypothesis: true });
  for (let rival = 2; rival <= 8; rival += 1) {
    const text = `Rival ${rival}: the Hafenbetriebsgesellschaftsvorsitzende arranged for the crate to go astray`;
    await ada.api(routes.createHypothesis, { params, body: { text } });
  }
  const tab = await stage.open(ada, casePath(params, 'matrix'), { viewport: { width: 1024, height: 1100 } });
  const rows = tab.page.locator('tbody tr');
  const layout = () =>
    rows.evaluateAll((all) => all.map((row) => [row.cells[0].innerText, row.getBoundingClientRect().top]));
  const judge = async (column, ...labels) => {
    await rows.last().locator('td button').nth(column).click();
    for (const label of labels) {
      await tab.button(label, tab.dialog()).click();
      await tab.sees(`${label}: you`);
    }
    await tab.page.keyboard.press('Escape');
    await tab.dialog().waitFor({ state: 'detached' });
  };
  await rows.nth(2).waitFor();
  const before = await layout();
  await judge(0, 'Supports', 'Keep');
  await judge(1, 'Contradicts');
  await tab.button('Contradicts', rows.last()).waitFor();
  await tab.button('Supports', rows.last()).waitFor();
  expect(await layout()).toEqual(before);
  const overflowing = (cells) =>
    cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.innerText);
  expect(await tab.page.locator('main, th, td').evaluateAll(overflowing)).toEqual([]);
  await tab.button('Sort again').click();
  await tab.button('Contradicts', rows.first()).waitFor();
  await tab.review('matrix-eight');
});

it('makes one case of a double click and a lost reply', async () => {
  const { analyst, params } = await stage.newCase();
  const tab = await stage.open(analyst, `/w/${params.workspaceId}`);
  await tab.page.route('**/api/workspaces/*/cases', async (route) => {
    await route.fetch();
    await route.fulfill({ status: 500 });
  });
  await tab.button('New case').click();
  await tab.field('Title').fill('Once');
  await tab.button('Create case').dblclick();
  await tab.dialog().getByRole('alert').waitFor();
  await tab.page.unrouteAll({ behavior: 'wait' });
  await tab.page.keyboard.press('Escape');
  await tab.button('New case').click();
  await tab.button('Create case').click();
  await tab.heading('Once').waitFor();
  const { items } = await analyst.api(routes.listCases, { params });
  expect(items.filter(({ title }) => title === 'Once')).toHaveLength(1);
});
