import { routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { until } from '../testing/person';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

async function harbourCase() {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, harbourFiles);
  return { analyst, params };
}

it('scrubs both ways with no request, redraws the map, and keeps the tick in the address', async () => {
  const { analyst, params } = await harbourCase();
  const run = await analyst.run(params, { question: harbourQuestion, ticks: 6 });
  const tab = await stage.open(analyst, casePath(params, `runs/${run.id}`), {
    reducedMotion: 'reduce',
    colorScheme: 'dark',
  });
  const map = tab.page.getByRole('img', { name: /^Map at tick/ });
  await map.waitFor();
  await tab.review('run-dark');
  const picture = () => map.evaluate((canvas) => canvas.toDataURL());
  const atEnd = await picture();

  await tab.page.context().setOffline(true);
  await tab.page.getByRole('slider', { name: 'Tick' }).press('Home');
  await tab.sees('0 of 6');
  expect(await map.getAttribute('aria-label')).toContain('0 fragments visited, 0 trails');
  await until(async () => (await picture()) !== atEnd);
  await tab.button('Play').click();
  await tab.sees('6 of 6');
  await until(async () => (await picture()) === atEnd);
  await tab.button('Back one tick').click();
  await tab.page.waitForURL(/tick=5/);

  await tab.page.context().setOffline(false);
  await tab.page.goto(casePath(params, `runs/${run.id}?tick=1&tab=agents&agent=0`));
  await tab.sees('Also weighed');
  await tab.sees(run.playback.ticks[0].hash);
  await tab.review('agents');
});

it('shows a question that matches nothing as no search at all', async () => {
  const { analyst, params } = await harbourCase();
  const tab = await stage.open(analyst, casePath(params));
  await tab.field('Ask a question').fill('zeppelin xylophone');
  await tab.field('Ask a question').press('Enter');
  await tab.heading('Nothing in this case matches').waitFor();
  await tab.sees('“zeppelin”');
  expect(await tab.page.locator('canvas').count()).toBe(0);
  await tab.review('no-match');
});

it('steps, finishes and cancels runs with the chosen options, and archives them on a reset', async () => {
  const { analyst, params } = await harbourCase();
  const tab = await stage.open(analyst, casePath(params));
  const startStepped = async () => {
    await tab.field('Ask a question').fill(harbourQuestion);
    await tab.button('Options').click();
    for (const [index, text] of ['violins', 'haulage', 'berth'].entries())
      await tab.field(`Framing ${index + 1}`).fill(text);
    await tab.field('Start fragment').fill('northern pier');
    await tab.page.getByRole('option').click();
    await tab.field('Seed').fill('seven');
    await tab.field('Ticks').fill('4');
    await tab.field('Step through it by hand').check();
    await tab.review('options');
    await tab.button('Find the chain').click();
    await tab.button('Step').click();
    await tab.sees('1 of 1');
  };
  await startStepped();
  await tab.button('Run to the end').click();
  await tab.sees('4 of 4');
  const [{ request }] = (await analyst.api(routes.listRuns, { params })).items;
  expect(request).toMatchObject({
    seed: 'seven',
    framings: ['violins', 'haulage', 'berth'],
    start: expect.any(String),
  });

  await tab.go('Ask');
  await startStepped();
  await tab.button('Cancel run').click();
  await tab.sees('Cancelled');

  await tab.go('Manage');
  await tab.button('Reset case').click();
  await tab.button('Archive all runs').click();
  await tab.sees('2 runs archived');
  await tab.go('Runs');
  await tab.sees('No runs yet');
  await tab.page.getByText('Archived', { exact: true }).click();
  await tab.link(harbourQuestion).last().click();
  await tab.sees('4 of 4');
});

it('says so while the server is out of reach, and recovers by itself', async () => {
  const { analyst, params } = await harbourCase();
  const tab = await stage.open(analyst, casePath(params, 'runs'));
  await tab.sees('No runs yet');
  await tab.page.context().setOffline(true);
  await stage.server.restart();
  await tab.sees('The server is out of reach');
  await tab.go('Sources');
  await tab.heading('This could not be loaded').waitFor();
  await tab.review('offline');
  await tab.go('Runs');
  await analyst.run(params, { question: harbourQuestion });
  await tab.page.context().setOffline(false);
  await tab.link(harbourQuestion).waitFor();
  await tab.page.getByText('The server is out of reach').waitFor({ state: 'detached' });
});
