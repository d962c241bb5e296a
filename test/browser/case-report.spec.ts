import { plainText, routes } from '@trails/contracts';
import { harbourFiles, harbourJoin } from '../testing/evidence';
import { until } from '../testing/person';
import { findPassage, paragraph, writeReport } from '../testing/report';
import { PASSWORD } from '../testing/server';
import { casePath, useBrowser } from './testing/browser';
import { wordPages } from './testing/word-pages';

const stage = useBrowser();

async function openReport(person, params) {
  const tab = await stage.open(person, casePath(params, 'casebook'));
  const hasEditorCode = () =>
    tab.page.evaluate(() =>
      performance.getEntriesByType('resource').some(({ name }) => name.includes('report-page')),
    );
  await tab.heading('Casebook').waitFor();
  expect(await hasEditorCode()).toBe(false);
  await tab.page.getByRole('tab', { name: 'Report' }).click();
  const editor = tab.page.getByRole('textbox', { name: 'The report' });
  await editor.waitFor();
  expect(await hasEditorCode()).toBe(true);
  return {
    ...tab,
    editor,
    saved: () => tab.page.getByRole('status').getByText('Saved', { exact: true }).waitFor(),
    /** Types at the end of the paragraph that holds these words. */
    async typeAfter(words, typed) {
      await editor.getByText(words).click();
      await tab.page.keyboard.press('End');
      await tab.page.keyboard.type(typed);
    },
    async insert(name) {
      await tab.button('Insert', tab.page.getByRole('main')).click();
      await tab.page.getByRole('menuitem', { name }).click();
    },
    async choose(field, typed) {
      await tab.field(field).fill(typed);
      await tab.page.getByRole('option').first().click();
    },
    confirm: () => tab.button('Insert', tab.dialog()).click(),
  };
}
const storedText = async ({ api }, params) => plainText((await api(routes.getReport, { params })).content);

it('writes a report from evidence, whose Word file LibreOffice lays out, and which a phone can read', async () => {
  const { analyst, params } = await stage.newCase();
  await analyst.upload(params, harbourFiles);
  const { id: hypothesisId } = await analyst.api(routes.createHypothesis, {
    params,
    body: { text: harbourJoin },
  });
  await analyst.run(params, { hypothesisId, seed: '1' });
  const { id: fragmentId } = await findPassage(analyst, params, 'berth');
  await analyst.api(routes.saveToCasebook, { params, body: { fragmentId, quote: 'paid cash' } });
  await analyst.api(routes.saveChart, { params, body: { title: 'Who is who', view: {} } });
  const tab = await openReport(analyst, params);

  await tab.editor.click();
  await tab.page.keyboard.type('# Summary\n1. Orla had the keys');
  await tab.insert('Citation in the text');
  await tab.choose('Find a passage', 'van');
  await tab.field('The passage').waitFor();
  await tab.confirm();
  await tab.insert('Quotation');
  await tab.choose('Find a passage', 'violins');
  await tab.field('The passage').press('Control+Home');
  for (let word = 0; word < 4; word += 1) await tab.page.keyboard.press('Control+Shift+ArrowRight');
  await tab.sees('To be quoted: “The crate of violins”');
  await tab.confirm();
  await tab.insert('From the casebook');
  await tab.field('paid cash').check();
  await tab.review('case-report-casebook');
  await tab.confirm();
  await tab.insert('Answer with its corridor');
  await tab.choose('Run', 'berth');
  await tab.confirm();
  await tab.insert('Matrix of hypotheses');
  await tab.confirm();
  await tab.insert('Link chart');
  await tab.choose('Saved chart', 'Who');
  await tab.confirm();
  await tab.page.getByRole('img', { name: 'Link chart: Who is who' }).waitFor();
  await tab.editor.evaluate((editor) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData(
      'text/html',
      '<b style="font-weight:normal"><table><tr><td style="color:red">Cash</td><td>40</td><td>50</td></table></b>',
    );
    editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  });
  await until(async () =>
    JSON.stringify(await analyst.api(routes.getReport, { params })).includes(
      '"type":"text","text":"Cash; 40; 50"',
    ),
  );
  await tab.sees('On the corridor.');
  await tab.review('case-report');

  await tab.link('[2]').first().click();
  await tab.heading('manifest.txt').waitFor();
  await tab.page.goBack();
  await tab.button('Export').click();
  const pages = await wordPages('case-report', (await tab.download(tab.button('Download'))).bytes);
  expect(pages[0].text).toMatch(
    /Summary 1\. Orla had the keys ?\[1\] The crate of violins \[2\] Exhibit 2: manifest.* paid cash \[3\]/,
  );
  expect(pages.map(({ text }) => text).join()).toMatch(/Evidence H1 .*Who is who.*Brandt Haulage are named/);
  expect(pages.at(-1).text).toMatch(/Exhibit 3: ledger\.md/);
  for (const [index, { text, ink, overflows }] of pages.entries()) {
    expect(text).toContain(`${index + 1} of ${pages.length}`);
    expect({ isBlank: ink < 0.005, overflows }).toEqual({ isBlank: false, overflows: false });
  }

  await tab.page.setViewportSize({ width: 375, height: 720 });
  await tab.review('case-report-phone');
  const edges = await tab.editor.evaluate((editor) => [
    editor.getBoundingClientRect().right,
    editor.scrollWidth,
  ]);
  expect(edges.filter((edge) => edge < 300 || edge > 375)).toEqual([]);
});

it('merges two writers, and loses nothing to a cut network, a closed case or an expired sign-in', async () => {
  const { analyst: ana, params } = await stage.newCase();
  const ben = await stage.server.addPerson(params.workspaceId, 'member', 'Ben');
  await ana.api(routes.setCaseMember, { params: { ...params, userId: ben.id }, body: { role: 'analyst' } });
  await writeReport(ana, params, paragraph('One'), paragraph('Two'), paragraph('Paid 10'));
  const tab = await openReport(ben, params);
  const isStored = (text) => until(async () => (await storedText(ana, params)) === text);

  // Another's words arrive on both sides of the caret.
  await tab.typeAfter('Two', ' b');
  await writeReport(ana, params, paragraph('One ana'), paragraph('Two'), paragraph('She Paid 10'));
  await tab.sees('One ana');
  await tab.page.keyboard.type('en');
  await isStored('One ana\nTwo ben\nShe Paid 10');
  await tab.saved();

  // A save arrives but its reply is lost. Then the network is cut, and both change one word.
  let hasArrived = false;
  await tab.page.route('**/report', async (route) => {
    if (route.request().method() !== 'PUT') return route.fallback();
    if (!hasArrived) await route.fetch();
    hasArrived = true;
    await route.abort();
  });
  await tab.page.keyboard.insertText(' wro');
  await isStored('One ana\nTwo ben wro\nShe Paid 10');
  await tab.page.keyboard.type('te');
  await tab.typeAfter('Paid', '1');
  await writeReport(ana, params, paragraph('One ana'), paragraph('Two ben wro'), paragraph('She Paid 102'));
  await tab.sees('Your latest changes are not saved');
  await tab.page.unrouteAll();
  await tab.page.reload();
  await tab.sees('Two people changed this passage at once');
  await tab.review('case-report-clash');
  await tab.button('Remove this line').click();
  await tab.saved();
  const merged = await storedText(ana, params);
  expect(merged).toBe('One ana\nTwo ben wrote\nShe Paid 102\nShe Paid 101');

  await tab.page.route('**/report', (route) =>
    route.request().method() === 'PUT' ? route.abort() : route.fallback(),
  );
  await tab.typeAfter('One ana', ' late');
  await ana.api(routes.setCaseClosed, { params, body: { closed: true } });
  await tab.sees('The case is closed. This tab keeps them');
  await tab.page.unrouteAll();
  await stage.server.sql('DELETE FROM sessions WHERE user_id = $1', [ben.id]);
  await ana.api(routes.setCaseClosed, { params, body: { closed: false } });
  await tab.field(/mail/i).fill(ben.email);
  await tab.field('Password').fill(PASSWORD);
  await tab.button('Sign in').click();
  await isStored(merged.replace('ana', 'ana late'));

  await tab.button('History').click();
  await tab.button(/^Version 1/).click();
  await tab.review('case-report-history');
  await tab.button('Restore version 1').click();
  await until(async () => (await storedText(ana, params)).includes('Two\n'));
  const { items } = await ana.api(routes.listReportVersions, { params });
  const before = await ana.api(routes.getReport, { params, query: { version: items[1].number } });
  expect(plainText(before.content)).toContain('ana late');
});
