// Prints how fast pages open and draw: npm run test:browser -- --testMatch '**/speed.measure.ts'
import { loadavg } from 'node:os';
import { routes } from '@trails/contracts';
import { accountPages, casePages, publicPages, workspacePages } from '../../apps/web/src/app/pages';
import { pdfFile } from '../../libs/documents/src/testing/pdf';
import { until } from '../testing/person';
import { casePath, useBrowser } from './testing/browser';
import { generateCase, name, word } from './testing/generated-case';

const stage = useBrowser({ OPEN_SIGN_UP: 'true' });
const PATIENCE_MS = 900_000;
const MAP = 'canvas[width]';
const quantile = (values, share) =>
  Math.round(values.toSorted((left, right) => left - right)[Math.floor(share * (values.length - 1))]);
const print = (line) => process.stdout.write(`${line} (load ${loadavg()[0].toFixed(1)})\n`);
const question = `${name(7)} met`;

/** From the start of navigation, in a profile with an empty cache, until `selector` shows and nothing loads. */
async function open(analyst, path, selector) {
  const tab = await stage.open(analyst, path);
  const shown = await tab.page.waitForFunction(
    (wanted) => document.querySelector(wanted) && !document.querySelector('.late') && performance.now(),
    selector,
  );
  return { tab, ms: await shown.jsonValue() };
}

async function timeOpening(label, analyst, path, selector, repeats = 1) {
  const times = [];
  while (times.length < repeats) {
    const { tab, ms } = await open(analyst, path, selector);
    times.push(Math.round(ms));
    await tab.page.context().close();
  }
  print(`${label}: ${times.join(', ')} ms`);
}

/** What shows that a page is ready, by the rest of its address. A page that is not listed waits for its heading. */
const VIEWS = {
  setup: { '#:setupToken': 'form' },
  'sign-in': { '': 'form' },
  invitation: { '#:invitationToken': 'form' },
  warden: { '': 'tbody', '?tab=ledger': 'tbody', '?tab=sweeps': 'tbody' },
  'runs/:runId': {
    '': MAP,
    '?tab=what-if': '.mantine-Accordion-item',
    '?tab=model': '[aria-label=Narrative]',
    '?tab=agents&agent=0': '.mantine-Accordion-item',
    '?tab=fragments': '[aria-label="Filter fragments"]',
    '?layer=commons': '[aria-label^="Map of the commons"]',
    '?fragment=:fragmentId': '[role=dialog] article',
    '?finding=open': '[aria-label="The finding"]',
  },
  'runs/:runId/compare/:otherId': { '': MAP },
  'documents/:documentId': { '?at=:fragmentId': 'mark' },
  map: { '': 'main svg circle' },
  'map/fragments': { '': MAP, '?q=:word': MAP },
  search: { '?q=:word': 'article', '?q=met&sort=newest': 'article' },
  'search/tables/:gridId': { '': 'tbody tr' },
  'search/cross-match': { '?table=:gridId&columns=0': 'main li' },
  'names/mentions': { '?name=:name': 'article' },
  'names/:entityId': { '': 'article' },
  'casebook/report': { '': '[contenteditable]' },
  'timeline/threads/:fragmentId': {},
};

/** The list is the app's own, so that a new page cannot go untimed. */
async function timePages(label, person, base, pages, values) {
  for (const { path } of pages) {
    for (const [view, selector] of Object.entries(VIEWS[path] ?? { '': 'h1' })) {
      const address = (path + view).replace(/:(\w+)/g, (_, key) => encodeURIComponent(values[key]));
      await timeOpening(`${label}, /${path}${view}`, person, `${base}/${address}`, selector);
    }
  }
}

/** Gives every page something to show. Returns the values that their addresses need. */
async function workOn(analyst, params) {
  const call = (route, body, more?) => analyst.api(route, { params: { ...params, ...more }, body });
  const documents = await analyst.upload(params, {
    'report.pdf': await pdfFile(['Nothing of note.']),
    'staff.csv': `Name,Post\n${name(7)},guard\n${name(11)},driver`,
  });
  const [{ id: gridId }] = (await analyst.api(routes.listGrids, { params })).items;
  const pdfId = documents.find(({ pageCount }) => pageCount).id;
  const { id: runId, hypothesisId, fragments, result } = await analyst.run(params, { question, seed: '1' });
  const [{ fragmentId }] = result.corridors[0].steps;
  const { documentId } = fragments.find(({ id }) => id === fragmentId);
  const { id: otherId } = await call(routes.startWhatIf, { suppressed: [fragmentId] }, { runId });
  await analyst.settled(params, otherId);
  await analyst.run(params, { question: `Who met ${name(11)}?` });
  await call(routes.setMark, { hypothesisId, target: 'fragment', targetId: fragmentId, label: 'keep' });
  await call(routes.createComment, { target: { fragmentId }, text: 'Who saw this?' });
  await call(routes.addEdit, { edit: { kind: 'rate-source', source: 'Office 1', reliability: 0.5 } });
  const colleague = await stage.server.addPerson(params.workspaceId);
  const record = await call(routes.revokeContributor, { reason: 'Left' }, { userId: colleague.id });
  await stage.server.sql('UPDATE users SET operator = true WHERE id = $1', [analyst.id]);
  await until(async () => (await stage.server.sql('SELECT FROM outbox_jobs')).length === 0, PATIENCE_MS);
  const ids = { runId, otherId, fragmentId, documentId, pdfId, userId: analyst.id, recordId: record.id };
  const [{ id: entityId }] = (await analyst.api(routes.listEntities, { params, query: {} })).items;
  return { ...ids, entityId, gridId, word: word(5), name: name(7) };
}

it('opens the pages that need no account', async () => {
  const [setup, ...others] = publicPages;
  await timePages('public', null, '', [setup], { setupToken: new URL(stage.server.setupUrl).hash.slice(1) });
  const { analyst, params } = await stage.newCase('admin');
  const body = { email: 'guest@example.com', role: 'member' };
  const { url } = await analyst.api(routes.createInvitation, { params, body });
  await timePages('public', null, '', others, { invitationToken: new URL(url).hash.slice(1) });
  await timeOpening('public, /api/docs', null, '/api/docs', '.opblock-tag');
});

it.each([100, 100_000])(
  'opens every page with a case of %d fragments',
  async (size) => {
    const { analyst, params } = await generateCase(stage, size, 'admin');
    const values = await workOn(analyst, params);
    const time = (label, page, ...rest) =>
      timeOpening(`${size}, ${label}`, analyst, casePath(params, page), ...rest);

    await stage.server.restart();
    await time('a run, the first after a restart', `runs/${values.runId}`, MAP);
    const startMs = performance.now();
    await analyst.api(routes.listNames, { params });
    print(`${size}, the graph is in memory after a further ${Math.round(performance.now() - startMs)} ms`);
    await timePages(`${size}, case`, analyst, casePath(params), casePages, values);
    await time('a page of a PDF', `documents/${values.pdfId}`, ':not([hidden]) > img[alt^=Page]');
    await timePages(`${size}, workspace`, analyst, `/w/${params.workspaceId}`, workspacePages, values);
    await timePages(`${size}, account`, analyst, '', accountPages, values);
  },
  PATIENCE_MS,
);

it(
  'zooms a map of 5,000 fragments, and answers a colleague while findings are tested',
  async () => {
    const { analyst, params } = await generateCase(stage, 5000);
    await timeOpening('5000, drawn whole', analyst, casePath(params, 'map/fragments'), MAP, 3);
    const { tab } = await open(analyst, casePath(params, 'map/fragments'), MAP);
    for (let level = 0; level < 3; level++) {
      const frames = await tab.page.evaluate(async () => {
        const canvas = document.querySelector('canvas');
        const times = [];
        for (let frame = 0; frame < 90; frame++) {
          canvas.dispatchEvent(
            new WheelEvent('wheel', { deltaY: frame % 2 ? 9 : -9, clientX: 500, clientY: 400 }),
          );
          times.push(await new Promise(requestAnimationFrame));
        }
        return times.slice(1).map((time, at) => time - times[at]);
      });
      print(
        `5000, zoom ${level}: median frame ${quantile(frames, 0.5)} ms, p95 ${quantile(frames, 0.95)} ms`,
      );
      for (let click = 0; click < 3; click++) await tab.button('Zoom in').click();
    }
    await tab.page.context().close();

    const run = await analyst.run(params, { question, ticks: 200 });
    const colleague = await stage.server.addPerson(params.workspaceId);
    for (const panels of [0, 8]) {
      let waiting = panels;
      const tests = Array.from({ length: panels }, () =>
        analyst.api(routes.getRobustness, { params: { ...params, runId: run.id } }).finally(() => waiting--),
      );
      const times = [];
      while (panels > 0 ? waiting > 0 : times.length < 100) {
        const startMs = performance.now();
        await colleague.api(routes.listCases, { params });
        times.push(performance.now() - startMs);
      }
      await Promise.all(tests);
      print(
        `A request beside ${panels} panels: median ${quantile(times, 0.5)} ms, p99 ${quantile(times, 0.99)} ms of ${times.length}`,
      );
    }
  },
  PATIENCE_MS,
);
