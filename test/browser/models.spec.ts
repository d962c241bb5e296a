import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { routes } from '@trails/contracts';
import { startStandInLlm } from '../../eval/stand-ins/llm';
import { writeTinyModels } from '../../libs/models/src/testing/tiny-models';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { casePath, useBrowser } from './testing/browser';

const environment = { TRAILS_MODELS_DIR: writeTinyModels(mkdtempSync(join(tmpdir(), 'trails-models-'))) };
let upstream;
beforeAll(async () => {
  upstream = await startStandInLlm();
  Object.assign(environment, {
    LITELLM_BASE_URL: upstream.url,
    HF_ENDPOINT: upstream.url,
    FIRECRAWL_BASE_URL: upstream.url,
    FIRECRAWL_API_KEY: 'unused',
  });
});
afterAll(async () => {
  await upstream.close();
  rmSync(environment.TRAILS_MODELS_DIR, { recursive: true });
});
const stage = useBrowser(environment);

it('takes an admin from choosing models to a judged run, its cost and its narrative', async () => {
  const { analyst, params } = await stage.newCase('admin');
  await analyst.upload(params, { ...harbourFiles, 'denial.txt': 'Orla Quill never signed for the violins.' });
  const tab = await stage.open(analyst, `/w/${params.workspaceId}/models`, { reducedMotion: 'reduce' });
  await tab.button('Download and turn on').click();
  await tab.sees(/^Ready$/);
  const capAt = (monthlyCapUsd) =>
    analyst.api(routes.changeModelSettings, { params, body: { monthlyCapUsd } });
  await capAt(0);
  await tab.button('Test stand-in').click();
  await tab.sees(/could pass the workspace's spending cap/);
  await tab.review('models-capped');
  await capAt(10);
  await tab.button('Test stand-in').click();
  await tab.sees(/^Available$/);
  await tab.button('Use stand-in').click();
  await tab.button('Allow and use').click();
  await tab.sees(/^In use$/);
  await tab.page.getByRole('radio', { name: /^stand-in/ }).click();
  await tab.page.getByRole('radio', { name: /^stand-in/, checked: true }).waitFor();
  await tab.review('models');

  let release;
  const held = new Promise((resolve) => (release = resolve));
  upstream.answer = async ({ material, sound }) =>
    material.fragments && {
      content: await held.then(() => ({ judgements: sound.judgements.toSpliced(1, 1) })),
    };
  await tab.page.goto(casePath(params));
  await tab.field('Ask a question').fill(harbourQuestion);
  await tab.field('This is a theory').check();
  await tab.sees(/Sends 4 fragments to stand-in, for about \$0\.00/);
  await tab.button(/Suggest framings, for about \$0\.00/).click();
  await tab.field('Framing 3').waitFor();
  await tab.review('ask-with-model');
  await tab.button('Find the chain').click();
  await tab.heading('Judging with stand-in').waitFor();
  release();

  await tab.sees('Scored by stand-in · model: 3 of 4, keyword: 1 · cost $0.0020');
  await tab.sees('The model says:');
  await tab.review('judged-run');
  await tab.page.getByRole('tab', { name: 'Model' }).click();
  await tab.page.getByRole('button', { name: /Write it with stand-in, for about \$0\.00/ }).click();
  await tab.sees('One source alone says this.');
  await tab.review('narrative');
  await tab.button('[step 1]').first().click();
  await tab.page.waitForURL(/fragment=/);

  const calls = upstream.calls.length;
  await tab.page.goto(casePath(params));
  await tab.page.getByRole('button', { name: 'Run', exact: true }).click();
  await tab.sees(/Sends 1 fragment to stand-in, for about \$0\.00/);
  await tab.review('estimate-first');
  expect(upstream.calls).toHaveLength(calls);
  await tab.button('Run it').click();
  await tab.sees(/Scored by stand-in · model: 4 of 4/);

  await tab.page.goto(casePath(params, 'research'));
  await tab.page.getByRole('switch').click();
  await tab.sees(/The pages found are sent to stand-in, for up to about \$0\.1/);
  await tab.review('research-estimate');
});
