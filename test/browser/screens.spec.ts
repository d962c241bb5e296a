import { routes, stepIds } from '@trails/contracts';
import { until } from '../testing/person';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();
const LONG_NAME = 'Maximiliane Featherstonehaugh-Cholmondeley';

let admin, params, run;
beforeAll(async () => {
  const workspaceId = await stage.server.addWorkspace();
  admin = await stage.server.addPerson(workspaceId, 'admin', LONG_NAME);
  params = { workspaceId, caseId: (await admin.api(routes.createDemoCase, { params: { workspaceId } })).id };
  const [{ id: hypothesisId }] = (await admin.api(routes.listHypotheses, { params })).items;
  run = await admin.run(params, { hypothesisId, seed: 'one' });
});

/** Words split across lines in a table, and anything that makes the page scroll sideways. */
const misfits = ({ page }) =>
  page.evaluate(`(() => {
    const main = document.querySelector('main');
    const found = main.scrollWidth > main.clientWidth || document.body.scrollWidth > innerWidth ? ['the page'] : [];
    for (const table of document.querySelectorAll('table')) {
      if (table.scrollWidth > table.parentElement.clientWidth) found.push('a table');
      const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
      while (texts.nextNode())
        for (const { 0: word, index } of texts.currentNode.data.matchAll(/\\w+/g)) {
          const range = new Range();
          range.setStart(texts.currentNode, index);
          range.setEnd(texts.currentNode, index + word.length);
          if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(word);
        }
    }
    return found;
  })()`);

test('a what-if on a runner-up is about that corridor', async () => {
  const [best, runnerUp] = run.result.corridors.map(stepIds);
  const step = runnerUp.findIndex((id) => !best.includes(id));
  const tab = await stage.open(admin, casePath(params, `runs/${run.id}?corridor=2&tab=what-if`));
  await tab.heading('Would a simpler search find corridor 2?').waitFor();
  await tab.button('See both runs').nth(step).click();
  await tab.page
    .getByRole('status')
    .getByText(/corridor 2/)
    .waitFor();
  const shown = tab.region('As it was').locator('[data-step]');
  expect(await shown.count()).toBe(runnerUp.length);
  await shown.nth(step).getByText('Only in this run').waitFor();

  await tab.go('Runs');
  await tab.sees(/^Without “/);
  const baselines = (corridor) =>
    admin.api(routes.getBaselines, { params: { ...params, runId: run.id }, query: { corridor } });
  for (const { missedSteps } of (await baselines(2)).baselines)
    expect(runnerUp).toEqual(expect.arrayContaining(missedSteps));
});

test('Back from a cited source returns to the same scroll position and tick', async () => {
  const tab = await stage.open(admin, casePath(params));
  await tab.field('Ask a question').fill(run.request.question);
  await tab.button('Find the chain').click();
  const tick = async () => Number(await tab.page.getByRole('slider').getAttribute('aria-valuenow'));
  await until(async () => (await tick()) >= 3);
  const scrollTop = () =>
    tab
      .region('Result')
      .locator('[data-scroll]')
      .evaluate((panel) => panel.scrollTop);
  const source = tab.page.locator('[data-step]').last().getByRole('link').first();
  await source.hover();
  const [top, before] = [await scrollTop(), await tick()];
  expect(top).toBeGreaterThan(100);
  await source.click();
  await tab.button('Back').click();
  await tab.button('Play').waitFor();
  expect(await tick()).toBeGreaterThanOrEqual(before);
  await until(async () => Math.abs((await scrollTop()) - top) < 2, 5000);
});

test('a limit that leaves nothing is named, and can be lifted', async () => {
  const { id } = await admin.run(params, { hypothesisId: run.hypothesisId, scope: { to: '1900-01-01' } });
  const tab = await stage.open(admin, casePath(params, `runs/${id}`));
  await tab.sees('dated 1 Jan 1900 or earlier');
  expect(await tab.page.getByText('No fragment').count()).toBe(0);
  await tab.button('Run it without the limits').click();
  await tab.region('Result').waitFor();
});

test('a stepped run in a large case says that nothing has been searched yet', async () => {
  const large = await stage.server.addCase(admin);
  const rows = Array.from({ length: 160 }, (_, index) => `Crate ${index},Pier ${index % 7}`);
  await admin.upload(large, { 'cargo.csv': ['Cargo,Berth', ...rows].join('\n') });
  const { id } = await admin.run(large, { question: 'Which pier has crate 12?', stepped: true });
  const tab = await stage.open(admin, casePath(large, `runs/${id}`));
  await tab.sees('the agents have not moved');
  expect(await tab.page.getByText(/not found/i).count()).toBe(0);
  await tab.button('Send them out').click();
  await tab.page.getByRole('img', { name: /^Map at tick 1: [1-9]/ }).waitFor();
});

test('a change of role asks first, and reaches the person’s open page, as do cases made during a cut', async () => {
  const person = await stage.server.addPerson(params.workspaceId, 'member', 'Mo');
  const theirs = await stage.open(person, 'about:blank');
  let isCut = false;
  let line;
  await theirs.page.routeWebSocket(/socket/, (socket) =>
    isCut ? socket.close() : (line = socket).connectToServer(),
  );
  await theirs.page.goto(`/w/${params.workspaceId}`);
  await theirs.sees('No cases yet');

  const tab = await stage.open(admin, `/w/${params.workspaceId}/people`);
  await tab.field('Role of Mo').press('ArrowDown');
  await tab.dialog().getByRole('radio', { name: 'Reviewer', checked: true }).waitFor();
  await tab.review('change-role');
  expect((await person.api(routes.getAccount)).workspaces).toMatchObject([{ role: 'member' }]);
  await tab.button('Change role').click();
  await theirs.link('Audit log').waitFor();

  isCut = true;
  await line.close();
  await stage.server.addCase(admin, 'Made meanwhile');
  isCut = false;
  await theirs.sees('Made meanwhile');
});

test('oversight fits 1024 px with long names, and runs, notices and comments fit a phone', async () => {
  const { workspaceId } = params;
  const other = await stage.server.addPerson(workspaceId, 'member', 'Bartholomew Wolfeschlegelsteinhausen');
  await admin.api(routes.revokeContributor, {
    params: { workspaceId, userId: other.id },
    body: { reason: 'Under review' },
  });
  const target = { runId: run.id, corridor: 1 };
  await admin.api(routes.createComment, { params, body: { target, text: 'Who else had a key?' } });
  const tab = await stage.open(admin, `/w/${workspaceId}/inbox`, { viewport: { width: 1024, height: 768 } });
  await tab.sees('Nothing to report');
  await stage.server.sql(
    `INSERT INTO notices (id, workspace_id, key, kind, text) VALUES (gen_random_uuid(), $1, 'one', 'quarantine', 'A forged run was quarantined.')`,
    [workspaceId],
  );
  await tab.sees('1 new');
  expect(await tab.page.getByText('A forged run').count()).toBe(1);
  const fits = async (name, text) => {
    await tab.page.getByRole('main').getByText(text).filter({ visible: true }).first().waitFor();
    await until(async () => (await misfits(tab)).length === 0, 2000).catch(() => undefined);
    expect({ name, misfits: await misfits(tab) }).toEqual({ name, misfits: [] });
  };
  for (const name of ['Audit log', 'Warden']) {
    await tab.go(name);
    await fits(name, 'Bartholomew');
  }

  await tab.page.setViewportSize({ width: 375, height: 700 });
  await tab.button('Menu').click();
  await tab.go(/^Inbox/);
  await fits('Inbox', 'A forged run');
  await tab.page.goto(casePath(params, 'casebook/comments'));
  await fits('Comments', run.request.question.slice(0, 40));
  await tab.link('Corridor 2').click();
  await fits('Run', 'Who else had a key?');
  await tab.button('Delete your comment').click();
  await tab.button('Delete comment').click();
  await tab.page.getByText('Who else had a key?').first().waitFor({ state: 'detached' });
  await tab.button('Menu').click();
  await tab.go('Runs');
  await fits('Runs', 'Seed one');
  await tab.review('runs-on-a-phone');
});
