import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { strFromU8, unzipSync } from 'fflate';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();
const conclusion =
  'The instrument was not lost in the storm.\n\nThe records below place it elsewhere that night.';

it('keeps a conclusion that was only typed, and hands in a report with the map', async () => {
  const {
    analyst,
    params: { workspaceId },
  } = await stage.newCase();
  const params = {
    workspaceId,
    caseId: (await analyst.api(routes.createDemoCase, { params: { workspaceId } })).id,
  };
  const { hypotheses } = await analyst.api(routes.getCase, { params });
  const run = await analyst.run(params, { hypothesisId: hypotheses[0].id, seed: '1' });
  const tab = await stage.open(analyst, casePath(params, `runs/${run.id}`));

  await tab.button('Write the finding').click();
  await tab.field('Your conclusion').fill(conclusion);
  // She looks up a source in mid-sentence, and comes back.
  await tab
    .link(/^case-file/)
    .first()
    .click();
  await tab.button('Back').click();
  expect(await tab.field('Your conclusion').inputValue()).toBe(conclusion);
  await tab.field('Both, with the verifiable bundle').check();
  await tab.review('finding');
  const { bytes } = await tab.download(tab.button('Download'));
  if (process.env.SCREENSHOT_DIR) writeFileSync(join(process.env.SCREENSHOT_DIR, 'finding.zip'), bytes);

  await tab.go('Manage');
  const table = await tab.download(tab.link('Fragments (CSV)'));
  expect(table.name).toBe('fragments.csv');

  await tab.page.goto('about:blank');
  await tab.page.setContent(strFromU8(unzipSync(new Uint8Array(bytes))['finding.html']));
  await tab.sees('The records below place it elsewhere');
  await tab.sees(run.hash);
  expect(await tab.page.evaluate('document.images[0].naturalWidth')).toBeGreaterThan(1000);
  await tab.review('report');
});
