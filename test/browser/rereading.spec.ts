import { routes } from '@trails/contracts';
import { harbourFiles, harbourQuestion } from '../testing/evidence';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();

it('offers a new run for an old one, and a new reading of old documents', async () => {
  const { analyst, params } = await stage.newCase('admin');
  const documents = await analyst.upload(params, harbourFiles);
  const run = await analyst.run(params, { question: harbourQuestion });
  await stage.server.sql('UPDATE runs SET engine_version = 1');
  await stage.server.sql('UPDATE documents SET reader_version = 1');
  await analyst.api(routes.withdrawDocument, { params: { ...params, documentId: documents[0].id } });

  const tab = await stage.open(analyst, casePath(params, `runs/${run.id}`));
  await tab.sees('An earlier engine made this run.');
  await tab.review('outdated-run');
  await tab.button('Run it again').click();
  await tab.page.getByText('An earlier engine made this run.').waitFor({ state: 'detached' });
  expect(tab.page.url()).not.toContain(run.id);

  await tab.go('Documents');
  await tab.sees('An older reader read 3 documents');
  const file = {
    name: 'again.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from(harbourFiles['canteen.txt']),
  };
  await tab.page.getByLabel('Files to add').setInputFiles(file);
  await tab.sees('is withdrawn. Restore it');
  await tab.review('outdated-documents');
  await tab.button('Read all again').click();
  await tab.page.getByText('An older reader read').waitFor({ state: 'detached' });

  await tab.page.goto(`/w/${params.workspaceId}/settings`);
  await tab.field('OCR languages').first().fill('Germ');
  await tab.page.getByRole('option', { name: 'German (deu)' }).click();
  await tab.heading('Scans and photos').click();
  await tab.review('ocr-languages');
  await tab.button('Save languages').click();
  await tab.sees('Saved.');
  expect((await analyst.api(routes.getOcrSettings, { params })).languages).toEqual(['eng', 'deu']);
});
