// Prints how fast pages open and draw: npm run test:browser -- --testMatch '**/speed.measure.ts'
import { loadavg } from 'node:os';
import { routes } from '@trails/contracts';
import { until } from '../testing/person';
import { casePath, useBrowser } from './testing/browser';
import { generateCase, name, word } from './testing/generated-case';

const stage = useBrowser();
const PATIENCE_MS = 900_000;
const MAP = 'canvas[width]';
const quantile = (values, share) =>
  Math.round(values.toSorted((left, right) => left - right)[Math.floor(share * (values.length - 1))]);
const print = (line) => process.stdout.write(`${line} (load ${loadavg()[0].toFixed(1)})\n`);
const question = `Whom did ${name(7)} meet, and who knows ${name(3)}?`;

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

/** Each page of a case, and what shows that it is ready where its heading does not. */
const pagesOf = (run, whatIf, { id, documentId }) => [
  [`runs/${run.id}?tab=what-if`, '.mantine-Accordion-item'],
  [`runs/${run.id}/compare/${whatIf.id}`, MAP],
  [`runs/${run.id}?fragment=${id}`, '[role=dialog] article'],
  ['map', MAP],
  [`documents/${documentId}?at=${id}`, 'mark'],
  [`search?q=${word(5)}`, 'article'],
  [`names/mentions?name=${name(7)}`, 'article'],
  ...'|runs|matrix|commons|documents|names|timeline|sources|corrections|research|unread|activity|comments|drill|members|settings'
    .split('|')
    .map((page) => [page]),
];

it.each([100, 100_000])(
  'opens every page of a case of %d fragments',
  async (size) => {
    const { analyst, params } = await generateCase(stage, size);
    const run = await analyst.run(params, { question, seed: '1' });
    const step = run.fragments.find(({ id }) => id === run.result.corridors[0].steps[0].fragmentId);
    const body = { suppressed: [step.id] };
    const whatIf = await analyst.api(routes.startWhatIf, { params: { ...params, runId: run.id }, body });
    await analyst.settled(params, whatIf.id);
    const time = (label, page, ...rest) =>
      timeOpening(`${size}, ${label}`, analyst, casePath(params, page), ...rest);

    await until(async () => (await stage.server.sql('SELECT FROM outbox_jobs')).length === 0, PATIENCE_MS);
    await stage.server.restart();
    await time('a run, the first after a restart', `runs/${run.id}`, MAP);
    const startMs = performance.now();
    await analyst.api(routes.listNames, { params });
    print(`${size}, the graph is in memory after a further ${Math.round(performance.now() - startMs)} ms`);
    await time('a run', `runs/${run.id}`, MAP, 3);
    for (const [page, selector = 'h1'] of pagesOf(run, whatIf, step))
      await time(`/${page.replace(/[\da-f-]{30,}\w*/g, ':id')}`, page, selector);
  },
  PATIENCE_MS,
);

it(
  "opens the workspace's pages",
  async () => {
    const { analyst, params } = await generateCase(stage, 100, 'admin');
    for (const page of '|people|tokens|models|research|inbox|warden|audit|settings'.split('|'))
      await timeOpening(`workspace, /${page}`, analyst, `/w/${params.workspaceId}/${page}`, 'h1');
  },
  PATIENCE_MS,
);

it(
  'zooms a map of 5,000 fragments, and answers a colleague while findings are tested',
  async () => {
    const { analyst, params } = await generateCase(stage, 5000);
    await timeOpening('5000, drawn whole', analyst, casePath(params, 'map'), MAP, 3);
    const { tab } = await open(analyst, casePath(params, 'map'), MAP);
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
