import { routes } from '@trails/contracts';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

it('takes two analysts from three theories to a finding, which an admin and a reviewer oversee unread', async () => {
  const workspaceId = await stage.server.addWorkspace('Claims');
  const person = (role, name) => stage.server.addPerson(workspaceId, role, name);
  const [first, second] = [await person('member', 'First Analyst'), await person('member', 'Second Analyst')];
  const params = {
    workspaceId,
    caseId: (await first.api(routes.createDemoCase, { params: { workspaceId } })).id,
  };
  await first.api(routes.setCaseMember, {
    params: { ...params, userId: second.id },
    body: { role: 'analyst' },
  });
  const one = await stage.open(first, casePath(params, 'matrix'));
  const two = await stage.open(second, casePath(params, 'matrix'), { colorScheme: 'dark' });

  // Each sees the other's runs fill the matrix.
  await one.button('Run H1').click();
  await two.button('Run H2').click();
  await one.button('Run H3').click();
  for (const tab of [one, two])
    await tab
      .link(/not checked/)
      .nth(2)
      .waitFor();

  // They judge one step of the first theory's corridor in opposite ways.
  await one
    .link(/not checked/)
    .first()
    .click();
  const step = one.page.getByRole('list', { name: 'Corridor' }).getByRole('article').first();
  const words = (await step.locator('.evidence').innerText()).slice(0, 40);
  await one.button('Supports', step).click();
  const row = two.page.getByRole('row').filter({ hasText: words });
  await two.button('Supports', row).click();
  await two.sees('Supports: First Analyst');
  await two.button('Contradicts', two.dialog()).click();
  await two.page.keyboard.press('Escape');
  await two.field('Only where analysts disagree (1)').click();
  await two.page.waitForURL(/disagreements/);
  await two.page.locator('tbody tr').nth(1).waitFor({ state: 'detached' });
  await two.button('Analysts disagree', row).waitFor();
  await two.review('matrix-dark');
  await step.getByText('Contradicts: Second Analyst').waitFor();
  expect(await step.getByText('Unjudged').count()).toBe(0);

  // The layers show the commons, and one analyst's part of it.
  await one.field('Layer').selectOption({ label: 'Second Analyst’s trails' });
  await one.page.getByRole('img', { name: /^Map of the commons: [1-9]/ }).waitFor();
  await one.review('commons-layer');

  await one.button('Verify').click();
  await one.sees('The hashes match');
  await one.button('Close').click();
  await one.button('Write the finding').click();
  await one.field('Your conclusion').fill('It was taken before the storm.');
  await one.field('Web page, ready to print').check();
  const report = (await one.download(one.button('Download'))).bytes.toString();
  for (const part of ['It was taken before the storm.', words, 'data:image/png'])
    expect(report).toContain(part);

  // A reviewer sees that it was handed in, but not the case. An admin gets in only by joining, which is logged.
  const reviewer = await stage.open(await person('reviewer', 'The Reviewer'), casePath(params));
  await reviewer.heading('Not available to you').waitFor();
  const admin = await stage.open(await person('admin', 'The Admin'), `/w/${workspaceId}`);
  await admin.button('Join').click();
  await admin.button('Join as an analyst').click();
  await admin.link(/lost profiler/).click();
  await admin.go('Runs');
  await admin.sees('Second Analyst');

  await reviewer.page.goto(`/w/${workspaceId}/audit`);
  const log = reviewer.page.getByRole('row');
  await log
    .filter({ hasText: 'The Admin' })
    .filter({ hasText: /member|join/i })
    .first()
    .waitFor();
  await log
    .filter({ hasText: 'First Analyst' })
    .filter({ hasText: /export/i })
    .first()
    .waitFor();
  expect(await reviewer.page.locator('main').innerText()).not.toContain(words);
});
