import * as Plot from '@observablehq/plot';
import { points, signedPoints, span, table } from '../report/markdown';
import { toSvg } from '../report/plots';
import type { CommonsOptions, Gain, SetResult } from './measure-set';
import { CONDITION_NAMES, CONDITIONS } from './stream';

const COLD_COLOUR = '#475569';
const COLOURS = { runs: '#0e7490', marks: '#c2410c', noisyMarks: '#7c3aed' };
const PANEL = { width: 300, height: 210, columns: 3 };
const LEGEND_HEIGHT = 30;

const cell = ({ difference, interval }: Gain): string =>
  `${signedPoints(difference)} (${span(interval, signedPoints)})`;

export function renderTables(results: SetResult[], { runs }: CommonsOptions): string {
  const rows = (cells: (result: SetResult) => string[]): string[][] =>
    results.map((result) => [result.name, ...cells(result)]);
  return [
    '## Runs only: no gold label touches the commons',
    table(
      ['Set', 'Scored / stream', 'Cold', 'Whole stream', `After ${runs.toLocaleString('en')} runs`],
      rows(({ scoredCount, streamLength, whole, afterManyRuns }) => [
        `${scoredCount} / ${streamLength}`,
        points(whole.runs.cold),
        cell(whole.runs),
        cell(afterManyRuns),
      ]),
    ),
    '## A reworded question, in half the ticks',
    table(
      ['Set', 'Cold, all ticks', 'Cold, half', 'Warm, half', "After a colleague's marks, half"],
      rows(({ reworded: { coldInHalf, warmInHalf, reviewedInHalf } }) => [
        points(warmInHalf.cold),
        cell(coldInHalf),
        cell(warmInHalf),
        cell(reviewedInHalf),
      ]),
    ),
    "## With marks simulated from other questions' labels: the stream's second half",
    table(
      ['Set', 'Cold', CONDITIONS.marks.label, CONDITIONS.noisyMarks.label],
      rows(({ secondHalf: { marks, noisyMarks } }) => [points(marks.cold), cell(marks), cell(noisyMarks)]),
    ),
    'Recall@5 in points. All but the cold column are differences from it, with paired 95% intervals.\n',
  ].join('\n\n');
}

/** The sets lie far apart, so each gets a panel with a scale of its own. */
export function renderPlot(results: SetResult[]): string {
  const width = PANEL.columns * PANEL.width;
  const height = LEGEND_HEIGHT + Math.ceil(results.length / PANEL.columns) * PANEL.height;
  const series = [
    ['Cold', COLD_COLOUR],
    ...CONDITION_NAMES.map((name) => [CONDITIONS[name].label, COLOURS[name]]),
  ];
  const legend = series.map(
    ([label, colour], at) =>
      `<text x="${40 + at * 120}" y="18" fill="${colour}" font-weight="600">— ${label}</text>`,
  );
  const panels = results.map((result, at) => {
    const [x, y] = [(at % PANEL.columns) * PANEL.width, Math.floor(at / PANEL.columns) * PANEL.height];
    return `<g transform="translate(${x} ${LEGEND_HEIGHT + y})">${panel(result)}</g>`;
  });
  const frame = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  const style = 'background: white; font: 12px system-ui, sans-serif';
  return `<svg xmlns="http://www.w3.org/2000/svg" ${frame} style="${style}">${[...legend, ...panels].join('')}</svg>\n`;
}

function panel({ name, streamLength, stretches }: SetResult): string {
  const position = (at: number): number => ((at + 0.5) * streamLength) / stretches.length;
  const curves = CONDITION_NAMES.flatMap((condition) => {
    const values = stretches.map(({ [condition]: { cold, difference, interval } }, at) => {
      const [recall, low, high] = [difference, ...interval].map((gain) => 100 * (cold + gain));
      return { position: position(at), recall, low, high };
    });
    return [
      Plot.areaY(values, {
        x: 'position',
        y1: 'low',
        y2: 'high',
        fill: COLOURS[condition],
        fillOpacity: 0.13,
      }),
      Plot.line(values, { x: 'position', y: 'recall', stroke: COLOURS[condition], strokeWidth: 2 }),
    ];
  });
  const cold = stretches.map(({ runs }, at) => [position(at), 100 * runs.cold]);
  return toSvg({
    ariaLabel: `${name}: recall@5 by position in the stream, with paired 95% intervals`,
    width: PANEL.width,
    height: PANEL.height,
    marginTop: 26,
    marginBottom: 38,
    x: { domain: [0, streamLength], ticks: 4, label: 'Position in the stream', labelArrow: false },
    y: { grid: true, nice: true, ticks: 4, label: `${name}: recall@5`, labelArrow: false },
    marks: [...curves, Plot.line(cold, { stroke: COLD_COLOUR, strokeWidth: 2, strokeDasharray: '4 3' })],
  });
}
