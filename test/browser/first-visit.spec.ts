import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { harbourFiles, harbourJoin } from '../testing/evidence';
import { PASSWORD } from '../testing/server';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();
const folder = mkdtempSync(join(tmpdir(), 'trails-evidence-'));
afterAll(() => rmSync(folder, { recursive: true }));

it('leads from the printed link to a corridor in three clicks, and back to it after signing in again', async () => {
  const tab = await stage.open(null, stage.server.setupUrl);
  await tab.field('Your name').fill('First Admin');
  await tab.field('E-mail').fill('admin@example.com');
  await tab.field('Password').fill(PASSWORD);
  await tab.field('Workspace name').fill('Claims');
  await tab.review('setup');
  await tab.field('Keywords').check();
  await tab.button('Create account').click();

  await tab.sees('No cases yet');
  await tab.review('no-cases');
  await tab.button('Open the demo case').click();
  await tab.button('Run').first().waitFor();
  await tab.review('ask');
  await tab.button('Run').first().click();
  await tab.sees('not its truth');
  await tab.button('Skip to the end').click();
  await tab.review('demo-run');
  const runUrl = tab.page.url();

  await tab.button(/^Account:/).click();
  await tab.page.getByRole('menuitem', { name: 'Sign out' }).click();
  await tab.heading('Sign in').waitFor();
  await tab.page.goto(runUrl);
  await tab.field('E-mail').fill('admin@example.com');
  await tab.field('Password').fill('not the password');
  await tab.button('Sign in').click();
  await tab.page.getByRole('alert').waitFor();
  await tab.review('sign-in');
  await tab.field('Password').fill(PASSWORD);
  await tab.button('Sign in').click();
  await tab.heading('The corridor').waitFor();
  expect(tab.page.url()).toBe(runUrl);
});

it('takes a folder in batches, names the unreadable file, and keeps the run through a restart', async () => {
  const notes = Array.from({ length: 110 }, (_, index) => [
    `notes/${index}.txt`,
    `Routine inspection number ${index} found nothing.`,
  ]);
  for (const [name, content] of [
    ...Object.entries(harbourFiles),
    ...notes,
    ['broken.docx', 'not a Word file'],
  ]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const { analyst, params } = await stage.newCase();
  const tab = await stage.open(analyst, casePath(params));
  let uploads = 0;
  tab.page.on(
    'request',
    (request) => (uploads += Number(request.method() === 'POST' && request.url().endsWith('/documents'))),
  );
  await tab.button('Choose a folder').waitFor();
  await tab.review('empty-case');
  await tab.field('Folder to add').setInputFiles(folder);
  await tab.field('Ask a question').fill(harbourJoin);
  await tab.button('Find the chain').click();

  const corridor = tab.page.getByRole('list', { name: 'Corridor' });
  const read = await corridor.innerText();
  for (const words of ['manifest.txt', 'roster.txt', 'ledger.md', 'Orla Quill'])
    expect(read).toContain(words);
  expect(uploads).toBe(2);

  await stage.server.restart();
  await tab.page.reload();
  await tab.link(/roster\.txt/, corridor).click();
  expect(await tab.page.locator('[aria-current] mark').innerText()).toBe(harbourFiles['staff/roster.txt']);
  await tab.review('document');

  await tab.go('Documents');
  await tab.link('1 file could not be read.').click();
  const row = tab.page.getByRole('row', { name: /broken\.docx/ });
  expect(await row.innerText()).toMatch(/Word|damaged|zip/i);
  await tab.review('unreadable');
});
