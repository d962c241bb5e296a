import { chartFiles } from '../testing/chart-case';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

it('goes from an entity to a passage, a drawn relation, paths and a saved, exported chart', async () => {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, chartFiles);
  const tab = await stage.open(analyst, casePath(params, 'map'));
  const { page } = tab;
  const node = (name) => tab.button(`${name}, person`);

  await node('Orla Quill').locator('circle').click();
  await tab.button('Chart around it').click();
  await tab.sees('3 entities and 2 lines');
  await page
    .getByRole('list', { name: 'Tied to' })
    .getByRole('button', { name: /^Viktor Szabo/ })
    .click();
  await tab.sees('repeated in 1 other passage, counted once');
  expect(await page.locator('mark').innerText()).toContain(chartFiles['gazette.txt']);
  await tab.button('Name the relation').click();
  await tab.field('Relation').fill('met in secret');
  await tab.button('Draw', tab.dialog()).click();
  await page.locator('svg text', { hasText: 'met in secret' }).waitFor();
  await tab.review('chart-line');

  await node('Viktor Szabo').locator('circle').click();
  await node('Ines Harrow')
    .locator('circle')
    .click({ modifiers: ['Shift'] });
  await tab.sees('No passage within the filter ties the two directly.');
  await tab.button('How are these two connected?').click();
  await tab.button('Viktor Szabo – Orla Quill – Ines Harrow').waitFor();
  await tab.sees('Ines Harrow wrote to Orla Quill');

  await tab.button('Filter').click();
  await tab.field('Wrote to').uncheck();
  await tab.sees('3 entities and 1 line');
  await page.keyboard.press('Escape');
  await tab.button('Zoom out').click();
  const camera = () => page.locator('svg > g[transform*=scale]').getAttribute('transform');
  const zoomedOut = await camera();
  await node('Ines Harrow').press('ArrowDown');
  expect(await camera()).toBe(zoomedOut);
  const place = await node('Ines Harrow').getAttribute('transform');
  await tab.button('Save chart').click();
  await tab.field('Title').fill('The pier');
  await tab.button('Save', tab.dialog()).click();
  await tab.heading('The pier').waitFor();
  await page.reload();
  await tab.sees('3 entities and 1 line');
  expect(await node('Ines Harrow').getAttribute('transform')).toBe(place);
  await tab.button('Export').click();
  const { name, bytes } = await tab.download(page.getByRole('menuitem', { name: 'Picture (SVG)' }));
  expect([name, String(bytes)]).toEqual(['chart.svg', expect.stringContaining('met in secret')]);

  await page.getByText('Fragment map').click();
  await tab.heading('Map of the evidence').waitFor();
});
