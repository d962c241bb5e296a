import { routes } from '@trails/contracts';
import { fragmentsByName, quoteOf, storeAnswer } from '../testing/answers';
import { harbourFiles, harbourJoin } from '../testing/evidence';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();
const files = {
  ...harbourFiles,
  'manifest.txt': `${'The yard was swept and the gates were oiled. '.repeat(12)}${harbourFiles['manifest.txt']}`,
  'denial.txt': 'Nobody entered that week, says a porter.',
};

let analyst, params, run, named;
beforeAll(async () => {
  ({ analyst, params } = await stage.newCase());
  named = await fragmentsByName(analyst, params, await analyst.upload(params, files));
  run = await analyst.run(params, { question: harbourJoin, seed: 'one', asHypothesis: true });
});

async function show(fields) {
  await storeAnswer(stage.server, run, fields);
  const tab = await stage.open(analyst, casePath(params, `runs/${run.id}`), { reducedMotion: 'reduce' });
  return { ...tab, list: (name) => tab.page.getByRole('list', { name, exact: true }) };
}

it('quotes the answer with its source, lights it up in the chain, and lists its status', async () => {
  const tab = await show({
    form: 'latest',
    quotes: [quoteOf(named.manifest, 'signed out of the warehouse by Orla Quill')],
    earlier: [named.denial.id],
    spellings: [{ typed: 'Quil', found: 'Quill' }],
  });
  await tab.heading('Answered').waitFor();
  await tab.sees('right about 8 times in 10');
  await tab.sees('so “Quill” was searched for');
  expect(await tab.list('The latest word').innerText()).toMatch(/by Orla Quill”\s+manifest\.txt/);
  expect(await tab.list('Earlier words, newest first').innerText()).toContain('says a porter');
  expect(await tab.list('Corridor').locator('mark[data-answer]').allInnerTexts()).toEqual([
    'signed out of the warehouse by Orla Quill',
  ]);
  await tab.sees('Not checked: no model');
  await tab.review('answered');

  await tab.go('Runs');
  await tab.page.getByRole('row', { name: /Answered/ }).waitFor();
  await tab.go('Hypotheses');
  await tab.link('Stance not checked').waitFor();
});

it('gives each member of a list its source', async () => {
  const quotes = [
    quoteOf(named.manifest, 'Orla Quill'),
    quoteOf(named.ledger, 'Brandt Haulage'),
    quoteOf(named.denial, 'a porter'),
  ];
  const tab = await show({ status: 'leads', confidence: 0.4, form: 'list', quotes });
  expect(await tab.list('Each one found, with its source').innerText()).toMatch(
    /Orla Quill.*manifest\.txt.*Brandt Haulage.*ledger\.md.*a porter.*denial\.txt/s,
  );
  await tab.sees('related, but may not answer');
  await tab.review('leads');
  await tab.button('In context').last().click();
  expect(await tab.dialog().locator('mark[data-answer]').innerText()).toBe('a porter');
});

it('sets out a statement’s sides under its verdict', async () => {
  const sides = { for: [named.manifest.id], against: [named.denial.id] };
  const tab = await show({
    form: 'statement',
    verdict: 'disputed',
    sides,
    quotes: [quoteOf(named.manifest, 'by Orla Quill')],
  });
  await tab.sees('Disputed: the evidence found speaks both ways');
  expect(await tab.list('Evidence for').innerText()).toContain('“by Orla Quill”');
  expect(await tab.list('Evidence against').innerText()).toContain('says a porter');
  await tab.review('statement');
});

it('names what was not found, and shows the nearest passages with no corridor', async () => {
  const tab = await show({ status: 'not-found', missing: ['the invoice'], nearest: [named.ledger.id] });
  await tab.heading('Not found').waitFor();
  await tab.sees('does not cover “the invoice”');
  expect(await tab.list('The nearest passages, which do not answer').innerText()).toContain('northern pier');
  expect(await tab.list('Corridor').count()).toBe(0);
  await tab.review('not-found');
  await tab.button('Write the finding').click();
  await tab.field('Web page').check();
  expect(String((await tab.download(tab.button('Download'))).bytes)).toContain('the invoice');
});

it('shows a run that has no answer, and a passage that an analyst marks against it', async () => {
  const tab = await show(undefined);
  await tab.heading('The corridor').waitFor();
  expect(await tab.region('Answer').count()).toBe(0);
  const body = {
    hypothesisId: run.hypothesisId,
    target: 'fragment',
    targetId: named.canteen.id,
    label: 'contradicts',
  };
  await analyst.api(routes.setMark, { params, body });
  await tab.sees('First Analyst marked it so');
  await tab.sees('serves soup');
});

it('offers neither a run that ends before it begins nor one without its picked start', async () => {
  const tab = await stage.open(analyst, `${casePath(params)}?start=${named.manifest.id}`);
  await tab.field('Evidence dated from').fill('2024-03-02');
  await tab.field('Evidence dated until').fill('2024-03-01');
  await tab.button('Options').click();
  await tab.sees('The last day comes before the first.');
  for (const name of ['Find the chain', 'Run']) expect(await tab.button(name).isDisabled()).toBe(true);

  const { id } = await analyst.run(params, { question: harbourJoin, start: named.manifest.id });
  for (const [{ id: fragmentId }, offers] of [
    [named.manifest, 0],
    [named.ledger, 1],
  ]) {
    await tab.page.goto(casePath(params, `runs/${id}?fragment=${fragmentId}`));
    await tab.button('Start here', tab.dialog()).waitFor();
    expect(await tab.button('Suppress', tab.dialog()).count()).toBe(offers);
  }
});
