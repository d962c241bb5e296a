import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

it('checks a case, exports it, and imports the file as a new case', async () => {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, harbourFiles);
  const tab = await stage.open(analyst, casePath(params, 'settings'));
  await tab.button('Check').click();
  await tab.sees('Unreachable fragment');
  await tab.review('manage');
  const { name, bytes } = await tab.download(tab.button('Download case file'));

  await tab.go('All cases');
  const pick = async (buffer) => {
    const [chooser] = await Promise.all([tab.page.waitForEvent('filechooser'), tab.button('Import').click()]);
    await chooser.setFiles({ name, mimeType: 'application/json', buffer });
  };
  await pick(bytes.subarray(0, 40));
  await tab.sees('is not a case file');
  await pick(bytes);
  await tab.sees('4 fragments from 4 documents');
});

it('lets a viewer watch, live, but not write, until they are removed', async () => {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, harbourFiles);
  const colleague = await stage.server.addPerson(params.workspaceId, 'member', 'Second Person');
  const viewer = await stage.open(colleague, casePath(params));
  await viewer.heading('Nothing here').waitFor();

  const tab = await stage.open(analyst, casePath(params, 'members'));
  await tab.field('Person').first().fill('Second');
  await tab.page.getByRole('option', { name: /Second Person/ }).click();
  await tab.field(/^Role$/).selectOption('viewer');
  await tab.button('Add to case').click();
  await tab.button('Remove Second Person').waitFor();
  await tab.review('members');

  await viewer.page.goto(casePath(params, 'runs'));
  await viewer.sees('No runs yet');
  await analyst.run(params, { question: harbourQuestion });
  await viewer.link(harbourQuestion).click();
  await viewer.heading('The corridor').waitFor();
  expect(await viewer.button('Suppress').count()).toBe(0);

  await tab.button('Remove Second Person').click();
  await tab.button('Remove from case').click();
  await viewer.heading('Nothing here').waitFor();
});
