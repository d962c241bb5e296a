// Prints how fast large cases open and draw: npm run test:browser -- --testMatch '**/speed.measure.ts'
import { loadavg } from 'node:os';
import { routes } from '@trails/contracts';
import { until } from '../testing/person';
import { casePath, useBrowser } from './testing/browser';

const stage = useBrowser();
const REPEATS = 3;
const SYLLABLES = 'ba de fi go ku la me ni po ru sa te vi wo zu'.split(' ');
const word = (number) =>
  [...(number + 15 ** 2).toString(15)].map((digit) => SYLLABLES[parseInt(digit, 15)]).join('');
const name = (number) =>
  `${word(number)}n ${word(number * 7 + 1)}r`.replace(/\b\w/g, (letter) => letter.toUpperCase());
const median = (values) => Math.round(values.toSorted((left, right) => left - right)[values.length >> 1]);
const print = (line) => process.stdout.write(`${line} (load ${loadavg()[0].toFixed(1)})\n`);

/** Each line names two of `size / 5` invented people, who mostly meet within their own circle of 40. */
async function caseOf(size) {
  const lines = Array.from({ length: size }, (_, line) => {
    const person = line % (size / 5);
    const other =
      line % 11 === 0 ? (line * 31) % (size / 5) : person - (person % 40) + ((line * 17 + (line >> 9)) % 40);
    const words = Array.from({ length: 30 }, (_, place) => word((line * 13 + place * place * 101) % 3001));
    return JSON.stringify({ text: `${name(person)} met ${name(other)} about the ${words.join(' ')}.` });
  });
  const { analyst, params } = await stage.newCase();
  await analyst.send(params, { 'meetings.jsonl': lines.join('\n') });
  await until(async () => (await analyst.api(routes.getCase, { params })).fragmentCount === size, 400_000);
  return { analyst, params };
}

/** From the start of navigation, in a profile with an empty cache, to the map's first frame. */
async function openMap(analyst, path) {
  const tab = await stage.open(analyst, path);
  const drawn = await tab.page.waitForFunction(
    () => document.querySelector('canvas')?.width > 300 && performance.now(),
  );
  return { tab, ms: await drawn.jsonValue() };
}

async function timeOpening(label, analyst, path) {
  const times = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const { tab, ms } = await openMap(analyst, path);
    times.push(ms);
    await tab.page.context().close();
  }
  print(`${label}: first ${Math.round(times[0])} ms, median ${median(times)} ms`);
}

it('opens a case of 100,000 fragments', async () => {
  const { analyst, params } = await caseOf(100_000);
  const run = await analyst.run(params, { question: `Whom did ${name(7)} meet, and who knows ${name(23)}?` });
  expect(run.result.outcome).toBe('found');
  await stage.server.restart();
  await timeOpening('100,000 fragments, a run', analyst, casePath(params, `runs/${run.id}`));
  await timeOpening('100,000 fragments, the Map page', analyst, casePath(params, 'map'));
}, 600_000);

it('zooms a map of 5,000 fragments', async () => {
  const { analyst, params } = await caseOf(5000);
  await timeOpening('5,000 fragments, drawn whole', analyst, casePath(params, 'map'));
  const { tab } = await openMap(analyst, casePath(params, 'map'));
  for (const zoomed of ['whole', 'zoomed in']) {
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
    print(`5,000 fragments, ${zoomed}: median frame ${median(frames)} ms`);
    for (let click = 0; click < 3; click++) await tab.button('Zoom in').click();
  }
}, 600_000);
