import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CATALOG_BYTES } from '@trails/models';
import { writeTinyModels } from '../../libs/models/src/testing/tiny-models';
import { until } from '../testing/person';
import { PASSWORD } from '../testing/server';
import { useBrowser } from './testing/browser';

/** A hub that keeps each download waiting. */
const waiting = [];
const hub = createServer((_, response) => waiting.push(response));
const environment = { TRAILS_MODELS_DIR: mkdtempSync(join(tmpdir(), 'trails-models-')) };
beforeAll(async () => {
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  environment.HF_ENDPOINT = `http://127.0.0.1:${hub.address().port}`;
});
afterAll(() => {
  hub.close();
  rmSync(environment.TRAILS_MODELS_DIR, { recursive: true });
});
const stage = useBrowser(environment);

it('recommends the on-device models at the first run, and says that keywords stand in until they arrive', async () => {
  const tab = await stage.open(null, stage.server.setupUrl, { reducedMotion: 'reduce' });
  await tab.field('Your name').fill('First Admin');
  await tab.field('E-mail').fill('admin@example.com');
  await tab.field('Password').fill(PASSWORD);
  await tab.field('Workspace name').fill('Claims');
  expect(await tab.field(/On-device models\s*Recommended/).isChecked()).toBe(true);
  await tab.sees(`download of ${Number((CATALOG_BYTES / 1e9).toPrecision(3))} GB`);
  await tab.button('Create account').click();

  await tab.button('Open the demo case').click();
  await tab.sees('0% has arrived');
  const askUrl = tab.page.url();
  await tab.button('Run').first().click();
  await tab.sees('Scored by keywords');
  await tab.sees('which are not downloaded yet');

  (await until(() => waiting[0])).writeHead(503).end();
  await tab.page.goto(askUrl);
  await tab.sees('which could not be downloaded. An admin can try again');
  await tab.review('ask-offline');

  writeTinyModels(environment.TRAILS_MODELS_DIR);
  await tab.page.goto(askUrl.replace(/cases.*/, 'models'));
  await tab.field(/Keywords\s*Scores runs now/).waitFor();
  await tab.review('models-offline');
  await tab.button('Try again').click();
  await tab.field(/On-device models.*Scores runs now/).waitFor();
  await tab.page.goto(askUrl);
  await tab.button('Run').first().click();
  await tab.sees('Scored by on-device models');
});

it('only proposes them to a workspace that has not chosen them', async () => {
  const { analyst, params } = await stage.newCase('admin');
  const tab = await stage.open(analyst, `/w/${params.workspaceId}/models`);
  expect(await tab.field(/On-device models\s*Recommended/).isChecked()).toBe(true);
  await tab.field(/Keywords\s*Scores runs now/).waitFor();
  await tab.review('models-proposed');
  expect(
    await stage.server.sql('SELECT FROM model_settings WHERE workspace_id = $1', [params.workspaceId]),
  ).toEqual([]);
});
