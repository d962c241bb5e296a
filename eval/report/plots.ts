import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { Evaluation } from '../evaluate';
import { MEASURES } from '../scoring/measures';
import type { TrailsWorth } from '../trails-worth';

const SWARM_COLOUR = '#c2410c';
const OTHER_COLOURS = ['#475569', '#0e7490', '#7c3aed'];

/** By file name. */
export function renderPlots(evaluation: Evaluation): Record<string, string> {
  const { sets, trailsWorth } = evaluation;
  return {
    ...(sets.some(({ questionCount }) => questionCount > 0) && { 'methods.svg': methodsPlot(evaluation) }),
    ...(trailsWorth && { 'moves.svg': movesPlot(trailsWorth) }),
  };
}

export function toSvg(options: Plot.PlotOptions): string {
  const { document } = parseHTML('<html><body></body></html>');
  const svg = Plot.plot({
    document,
    ...options,
  });
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  svg.setAttribute('style', 'background: white; color: #0f172a; font-size: 12px');
  return svg.outerHTML;
}

function methodsPlot({ sets, methodLabels }: Evaluation): string {
  const columns = 3;
  const panels = sets
    .filter(({ questionCount }) => questionCount > 0)
    .map((set, index) => ({ set, column: index % columns, row: Math.floor(index / columns) }));
  const cells = panels.flatMap(({ set, ...place }) =>
    Object.entries(set.methods).flatMap(([name, { [set.headline]: summary }]) => {
      if (!summary) return [];
      const [mean, low, high] = [summary.mean, ...summary.interval].map((share) => share * 100);
      const colour = name === 'swarm' ? SWARM_COLOUR : OTHER_COLOURS[0];
      return [{ ...place, method: methodLabels[name], mean, low, high, colour }];
    }),
  );
  const methods = Object.values(methodLabels).filter((label) => cells.some(({ method }) => method === label));
  const facet = { fx: 'column', fy: 'row' };
  return toSvg({
    ariaLabel: 'Each method on each set, with 95% intervals',
    width: 900,
    height: 60 + Math.ceil(panels.length / columns) * (45 + 16 * methods.length),
    marginLeft: 100,
    marginBottom: 40,
    x: { domain: [0, 100], grid: true, ticks: 5, label: 'Per cent, with 95% interval', labelArrow: false },
    y: { domain: methods, label: null, insetTop: 24 },
    fx: { axis: null },
    fy: { axis: null },
    marks: [
      Plot.text(panels, {
        ...facet,
        frameAnchor: 'top-left',
        dx: 4,
        dy: 4,
        fontWeight: 600,
        text: ({ set }: (typeof panels)[number]) => `${set.name}: ${MEASURES[set.headline].label}`,
      }),
      Plot.ruleY(cells, { ...facet, y: 'method', x1: 'low', x2: 'high', stroke: 'colour', strokeWidth: 1.5 }),
      Plot.dot(cells, { ...facet, y: 'method', x: 'mean', fill: 'colour' }),
    ],
  });
}

function movesPlot({ moves, curves }: TrailsWorth): string {
  const colours = [SWARM_COLOUR, ...OTHER_COLOURS];
  const values = curves.flatMap(({ label, means }, curve) =>
    means.map((mean, index) => ({ label, moves: moves[index], percent: mean * 100, colour: colours[curve] })),
  );
  return toSvg({
    ariaLabel: 'Pooled multi-hop quality by the number of moves',
    width: 640,
    height: 340,
    marginTop: 30,
    marginBottom: 40,
    x: { label: 'Moves', labelArrow: false, zero: true },
    y: { label: 'Per cent, pooled over the multi-hop sets', labelArrow: false, grid: true, nice: true },
    marks: [
      Plot.line(values.toReversed(), {
        x: 'moves',
        y: 'percent',
        z: 'label',
        stroke: 'colour',
        strokeWidth: 2,
      }),
      // The curves end too close together to be labelled there.
      ...curves.map(({ label }, curve) =>
        Plot.text([label], {
          frameAnchor: 'bottom-right',
          dy: -18 * (curves.length - curve),
          fill: colours[curve],
          fontWeight: 600,
        }),
      ),
    ],
  });
}
