import { zip } from '../../libs/documents/src/testing/files';
import { pdfFile } from '../../libs/documents/src/testing/pdf';
import { FIRECRAWL_KEY, startStandInFirecrawl } from '../../eval/stand-ins/firecrawl';
import { harbourFiles, harbourJoin } from '../testing/evidence';
import { casePath, useBrowser } from './testing/browser';

const environment = { FIRECRAWL_API_KEY: FIRECRAWL_KEY };
let firecrawl;
beforeAll(async () =>
  Object.assign(environment, { FIRECRAWL_BASE_URL: (firecrawl = await startStandInFirecrawl()).url }),
);
const stage = useBrowser(environment);
afterAll(() => firecrawl.close());

const clipping =
  'The Harbour Post\nViolins missing\n14 March 2024\n\nA crate of violins was signed out by Orla Quill.';

async function choose(tab, label, option) {
  await tab.field(label).click();
  await tab.page.getByRole('option', { name: option }).first().click();
}

async function fromMenu(tab, name, item) {
  await tab.button(`Actions for ${name}`).click();
  await tab.page.getByRole('menuitem', { name: item }).click();
}

async function submit(tab, label) {
  await tab.button(label, tab.dialog().last()).click();
  await tab.button('Cancel').waitFor({ state: 'detached' });
}

it('lists each file with its state, and corrects, withdraws and erases one', async () => {
  const { analyst, params } = await stage.newCase('admin');
  await analyst.upload(params, {
    'post.txt': clipping,
    'box.zip': zip(harbourFiles),
    'locked.pdf': await pdfFile(['Secret.'], { userPassword: 'x' }),
  });
  const run = await analyst.run(params, { question: harbourJoin });
  const tab = await stage.open(analyst, casePath(params, 'documents'));
  await tab.sees('Encrypted');
  await tab.button('Add a note').click();
  await tab.field('Title').fill('Call with the guard');
  await tab.field(/^Note/).fill('The guard remembers Orla Quill.');
  await tab.review('note');
  await submit(tab, 'Add note');
  await tab.link('Notes/Call with the guard.json').waitFor();

  await fromMenu(tab, 'post.txt', 'Date, source');
  await tab.field('Date').fill('2024-03-15');
  await choose(tab, 'Reliability', 'Doubtful');
  await submit(tab, 'Save');
  await tab.sees('15 Mar 2024 · Doubtful');
  await fromMenu(tab, 'box.zip/canteen.txt', 'Withdraw');
  await tab.page.getByRole('cell', { name: 'Withdrawn' }).waitFor();
  await tab.review('documents-states');

  await fromMenu(tab, 'box.zip/ledger.md', 'Erase');
  await tab.review('erase');
  await submit(tab, 'Erase for good');
  await tab.page.goto(casePath(params, `runs/${run.id}`));
  await tab.sees('[erased]');
  await tab.review('redacted-run');
  expect(await tab.page.content()).not.toContain('northern pier');
});

it('rates a source, edits names and links, undoes a correction, and limits a run', async () => {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, { ...harbourFiles, 'post.txt': clipping });
  const tab = await stage.open(analyst, casePath(params, 'sources'));
  await choose(tab, 'Reliability of The Harbour Post', 'Usually reliable');
  await tab.review('sources');

  await tab.page.goto(casePath(params, 'names/mentions?name=Orla Quill'));
  await tab.button('Merge…').click();
  await tab.field('Also known as').fill('second van');
  await tab.page.keyboard.press('Enter');
  await submit(tab, 'Merge');
  await tab.button('Split…').click();
  await tab.field(/drives for/).check();
  await tab.review('split-name');
  await submit(tab, 'Split');
  await tab.go('Names');
  await tab.link(/Orla Quill \(namesake\)/).click();
  await tab.button('Split…').click();
  await tab.field(/drives for/).waitFor();
  await tab.button('Cancel').click();

  await tab.go('Ask');
  await tab.page.getByRole('textbox').first().fill(harbourJoin);
  await tab.button(/options/i).click();
  await tab.field('Evidence dated from').fill('2024-01-01');
  await tab.field('Keep evidence that has no date').check();
  await tab.review('scope');
  await tab.page.locator('form button[type=submit]').first().click();
  await tab.sees('This run read only evidence dated 1 Jan 2024 or later');
  await tab.button('Judge or correct this link').first().click();
  await tab.button('Cut').first().click();
  await submit(tab, 'Cut link');
  await tab.button('Link').first().click();
  await tab.field('Link to').fill('soup');
  await tab.page.getByRole('option', { name: /canteen/ }).click();
  await tab.field('Reason').fill('She eats there');
  await tab.review('draw-link');
  await submit(tab, 'Save link');

  await tab.go('Corrections');
  for (const text of [
    'She eats there',
    'Cut the link',
    'somebody else',
    'also known as second van',
    'is usually reliable',
  ])
    await tab.sees(text);
  await tab.review('corrections');
  await tab.button('Undo').first().click();
  await tab.page.getByText('She eats there').waitFor({ state: 'detached' });
});

it('goes from a question on the web to a corridor, once an admin allows it', async () => {
  const { analyst, params } = await stage.newCase('admin');
  const tab = await stage.open(analyst, casePath(params, 'research'));
  await tab.review('research-consent');
  await tab.page.getByRole('switch').click();
  firecrawl.faults = [{ url: 'https://echo.example/haulage' }];
  await tab.field(/A question, or/).fill('Who hid the violins?');
  await tab.button('Search the web').click();
  await tab.sees('Fetched 2 of 3 pages');
  await tab.review('research-fetching');
  await tab.button('Cancel').click();
  await tab.sees('Cancelled · 4 Firecrawl credits');
  await tab.field(/A question, or/).fill('Who employs the person who signed out the violins?');
  await tab.button('Search the web').click();
  await tab.sees('The page answered 404.');
  await tab.review('research');
  await tab.link('Read the corridor').click();
  await tab.sees('Brandt Haulage employs');
});
