import { recordFileSchema, routes } from '@trails/contracts';
import { findRecordFault } from '@trails/ledger';
import { openScene } from '../testing/warden';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

async function confirm(tab, label, reason) {
  await tab.field('Reason').fill(reason);
  await tab.button(label, tab.dialog()).click();
  await tab.dialog().waitFor({ state: 'detached' });
}

it('takes a forgery from the inbox to a sign-off, a re-run and a reinstatement', async () => {
  const scene = await openScene(stage.server);
  const { admin, reviewer, params, hypothesisId } = scene;
  const home = `/w/${params.workspaceId}`;
  const forger = await scene.addAnalyst('Test forger');
  await scene.mark(forger, 'soup', 'keep');
  await scene.submit(forger);
  const bent = await admin.run(params, { hypothesisId });
  const forgerTab = await stage.open(forger, casePath(params));
  await forgerTab.link('Drill').waitFor();
  await scene.submit(forger, scene.forgery());
  await forgerTab.sees('your write access is revoked');

  const review = await stage.open(reviewer, home, { viewport: { width: 1280, height: 1500 } });
  await review.go(/Inbox.*1 new/);
  await review.link('Open the record').click();
  await review.region('Row by row').getByText('Changed').waitFor();
  await review.field('Note').fill('One deposit is off by one.');
  await review.button('Sign off').click();
  await review.sees('Test reviewer,');
  await review.review('warden-record');
  const file = JSON.parse(
    (await review.download(review.button('Export for trails verify'))).bytes.toString(),
  );
  expect(findRecordFault(recordFileSchema.parse(file))).toBeNull();

  const tab = await stage.open(admin, casePath(params, `runs/${bent.id}`));
  await tab.sees('2 contributions by Test forger, since reverted');
  await tab.review('warden-flagged-run');
  await tab.button('Run it again without them').click();
  await tab.page.getByText('since reverted').waitFor({ state: 'detached' });

  await tab.page.goto(`${home}/people`);
  await tab.link('Test forger').click();
  await tab.button('Reinstate').click();
  await tab.sees('Contributions that count');
  await tab.review('warden-reinstate');
  await confirm(tab, 'Reinstate', 'Their token was stolen.');
  await tab.link('2. Reinstatement').waitFor();
  await tab.review('warden-contributor');
  await forgerTab.page.getByText('your write access is revoked').waitFor({ state: 'detached' });

  await tab.go('Warden');
  await tab.link('1. Quarantine').waitFor();
  await tab.review('warden-records');
  await tab.page.getByRole('tab', { name: 'Ledger' }).click();
  await tab.sees('Submitted run');
  await tab.review('warden-ledger');
  await tab.field('Verdict').click();
  await tab.page.getByRole('option', { name: 'unbacked' }).click();
  await tab.sees('No entries');
});

it('lets an admin revert by document, prune, set a webhook and see a broken chain', async () => {
  const scene = await openScene(stage.server);
  const { admin, params } = scene;
  await scene.submit(admin);
  const tab = await stage.open(
    admin,
    casePath(params, `documents/${scene.fragmentId('berth').split('-')[0]}`),
  );
  await tab.button('Revert its trails').click();
  await confirm(tab, 'Revert its trails', 'Planted.');
  await tab.button('Restore its trails').waitFor();
  await tab.review('warden-document');

  await tab.page.goto(`/w/${params.workspaceId}/warden?tab=sweeps`);
  await tab.button('Prune').click();
  await tab.field('Runs from before').fill('2999-01-01');
  await tab.sees('This prunes 1 run');
  await confirm(tab, 'Prune', 'Old.');

  await stage.server.sql('DELETE FROM ledger_entries WHERE case_id = $1 AND sequence = 1', [params.caseId]);
  await tab.button('Sweep now').click();
  await tab.sees('Entry 1 is missing.');
  await tab.review('warden-sweeps');
  await tab.go(/Inbox/);
  await tab.field('URL').fill(stage.server.url);
  await tab.button('Save').click();
  await tab.button('Done').click();
  await tab.button('Send a test').click();
  await tab.sees('not a public one');
  await tab.review('warden-inbox');
  await tab.page.goto(casePath(params));
  await tab.sees('Running cold');
  await tab.review('warden-broken');
});

it('runs a drill on the demo with one button', async () => {
  const { analyst, params } = await stage.newCase();
  const demo = { ...params, caseId: (await analyst.api(routes.createDemoCase, { params })).id };
  await analyst.run(demo, { question: 'Who?' });
  const tab = await stage.open(analyst, casePath(demo), { viewport: { width: 1280, height: 2300 } });
  await tab.go('Drill');
  await tab.button('Run a drill').click();
  await tab.page.getByText('The drill passed').waitFor({ timeout: 120_000 });
  for (const text of [
    'Not in the honest corridor',
    'reverted+revoked',
    'The server answered 403',
    'byte for byte',
  ]) {
    await tab.sees(text);
  }
  await tab.review('warden-drill');
});
