import { routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { until } from '../testing/person';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

let analyst, params;
beforeAll(async () => {
  ({ analyst, params } = await stage.newCase());
  await analyst.upload(params, harbourFiles);
});

async function newRun() {
  const { id: runId } = await analyst.run(params, { question: harbourQuestion });
  const open = (search = '') =>
    stage.open(analyst, casePath(params, `runs/${runId}${search}`), { reducedMotion: 'reduce' });
  const stored = async () => (await analyst.api(routes.getConclusion, { params: { ...params, runId } })).text;
  return { open, stored };
}

/** The server gets each such request, and the page no reply. */
const loseReplies = (tab, path, method) =>
  tab.page.route(path, async (route) => {
    if (route.request().method() !== method) return route.fallback();
    await route.fetch();
    await route.abort();
  });

it('keeps a conclusion through lost replies and a reload, and saves it by itself', async () => {
  const { open, stored } = await newRun();
  const tab = await open('?finding=open');
  await loseReplies(tab, '**/conclusion', 'PUT');
  await tab.field('Your conclusion').fill('She took it.');
  await tab.sees('cannot be reached');

  await tab.page.route('**/conclusion', (route) =>
    route.request().method() === 'PUT' ? route.abort() : route.fallback(),
  );
  await tab.field('Your conclusion').fill('She took it, and sold it.');
  await tab.page.reload();
  await tab.sees('cannot be reached');
  await tab.sees('Not saved yet');
  expect(await tab.field('Your conclusion').inputValue()).toBe('She took it, and sold it.');

  await tab.page.unrouteAll();
  await tab.sees('Your conclusion is saved.');
  expect(await stored()).toBe('She took it, and sold it.');
});

it('asks before one tab’s conclusion replaces another’s', async () => {
  const { open, stored } = await newRun();
  const [first, second] = [await open('?finding=open'), await open('?finding=open')];
  await first.field('Your conclusion').waitFor();
  await second.field('Your conclusion').fill('From the second.');
  await second.sees('Your conclusion is saved.');
  await first.field('Your conclusion').fill('From the first.');
  await first.sees('Another version was saved');
  expect(await stored()).toBe('From the second.');
  await first.review('conclusion-clash');
  await first.button('Keep both').click();
  await until(async () => (await stored()) === 'From the second.\n\nFrom the first.');
});

it('keeps a comment through a change of tab and a note through Escape, and posts a comment once', async () => {
  const tab = await (await newRun()).open();
  await tab.field('Write a comment').fill('Ask the porter.');
  for (const name of ['Agents', 'Corridor']) await tab.page.getByRole('tab', { name }).click();
  await loseReplies(tab, '**/comments', 'POST');
  await tab.button('Post').click();
  await tab.sees('That did not work');
  await tab.page.unrouteAll();
  await tab.button('Post').click();
  await until(async () => (await tab.field('Write a comment').inputValue()) === '');
  expect((await analyst.api(routes.listComments, { params })).items).toMatchObject([
    { text: 'Ask the porter.' },
  ]);

  await tab.go('Documents');
  await tab.button(/note/i).click();
  await tab.field(/^Note/).fill('The porter saw a van.');
  await tab.page.keyboard.press('Escape');
  await tab.dialog().waitFor({ state: 'detached' });
  await tab.button(/note/i).click();
  expect(await tab.field(/^Note/).inputValue()).toBe('The porter saw a van.');
});
