import { fragmentLabel } from '../evidence/citation';
import { drawIslands, drawLinks, drawNodes, nodeRadius } from './draw-ground';
import { drawIslandLabels } from './draw-island-labels';
import { agentColour, agentName } from './palette';
import { along, type Pen } from './pen';
import { crossingBetween, locate, type View } from './scene';
import { FADED_BELOW, type Point } from './types';

const STEP_RADIUS = 11;
/** The longest that there is room for is written. */
const LABEL_LENGTHS = [30, 19, 11];
const LABEL_ALL_ABOVE_ZOOM = 1.6;

function connect(pen: Pen, view: View, ends: (string | null)[], stroke: Parameters<Pen['curve']>[2]): void {
  const [from, to] = ends.map((id) => locate(view, id));
  if (from && to) pen.curve(from, to, stroke);
}

function eachPlaced(
  view: View,
  ids: Iterable<string>,
  draw: (at: Point, id: string, index: number) => void,
): void {
  [...ids].forEach((id, index) => {
    const at = locate(view, id);
    if (at) draw(at, id, index);
  });
}

function drawTrails(pen: Pen, view: View): void {
  const { deadEnd, trail: colour } = pen.palette;
  // Once there is a corridor to read, the other trails step back.
  const emphasis = view.overlay.corridor.length > 0 ? 0.55 : 1;
  for (const [id, trail] of view.overlay.trails) {
    const before = view.before.trails.get(id)?.level ?? 0;
    const level = before + (trail.level - before) * view.progress;
    const stroke =
      level < FADED_BELOW
        ? { colour: deadEnd, width: 1.2, dash: [1, 4] }
        : { colour, width: 1 + 6.5 * level, alpha: emphasis * (0.35 + 0.6 * level) };
    connect(pen, view, [trail.from, trail.to], stroke);
  }
}

function drawCommons(pen: Pen, view: View): void {
  const { commons: colour, against } = pen.palette;
  const repels = { colour: against, width: 1.5, dash: [2, 4] };
  for (const { from, to, amount } of view.overlay.commons?.links ?? []) {
    connect(pen, view, [from, to], amount < 0 ? repels : { colour, width: 1 + 7 * amount, alpha: 0.6 });
  }
  for (const { id, amount } of view.overlay.commons?.fragments ?? []) {
    const at = locate(view, id);
    const radius = 7 + 15 * Math.sqrt(Math.abs(amount));
    if (at) pen.disc(at, radius, amount < 0 ? null : `${colour}55`, amount < 0 ? repels : undefined);
  }
}

function drawVisited(pen: Pen, view: View): void {
  const { visited, deadEnd, paper } = pen.palette;
  eachPlaced(view, view.overlay.visited.keys(), (at, id) => {
    const fresh = (view.overlay.visited.get(id) ?? 0) >= FADED_BELOW;
    pen.disc(at, nodeRadius(view), fresh ? visited : deadEnd, { colour: paper, width: 2.5 });
  });
}

function drawCorridor(pen: Pen, view: View): void {
  const { corridor } = view.overlay;
  const { corridor: colour, glow, paper } = pen.palette;
  const alpha = view.before.corridor.length === 0 ? view.progress : 1;
  for (const stroke of [
    { colour: glow, width: 16, alpha },
    { colour, width: 4.5, alpha },
  ]) {
    if (view.overlay.commons) break;
    corridor.slice(1).forEach((id, index) => connect(pen, view, [corridor[index], id], stroke));
  }
  eachPlaced(view, corridor, (at, _, index) => {
    pen.disc(at, STEP_RADIUS, colour, { colour: paper, width: 4 });
    pen.glyph(String(index + 1), at, paper, 12);
    pen.reserve(at, STEP_RADIUS);
  });
}

function drawContrary(pen: Pen, view: View): void {
  const { against: colour, paper } = pen.palette;
  const { contrary, corridor } = view.overlay;
  for (const { fragmentId, against } of contrary) {
    connect(pen, view, [fragmentId, against], { colour, width: 1.5, dash: [5, 5], alpha: 0.8 });
  }
  eachPlaced(
    view,
    contrary.map(({ fragmentId }) => fragmentId),
    ([x, y], id) => {
      const size = corridor.includes(id) ? 20 : 9;
      pen.polygon(
        [
          [x, y - size],
          [x + size, y],
          [x, y + size],
          [x - size, y],
        ],
        colour,
        { colour: paper, width: 3 },
      );
      pen.glyph('!', [x, y], paper, 10);
      pen.reserve([x, y], 9);
    },
  );
}

function drawSuppressed(pen: Pen, view: View): void {
  eachPlaced(view, view.overlay.suppressed, (at) => {
    pen.disc(at, 8, pen.palette.paper, { colour: pen.palette.ink, width: 2.5 });
    pen.glyph('×', [at[0], at[1] - 1], pen.palette.ink, 14);
    pen.reserve(at, 9);
  });
}

function drawAgents(pen: Pen, view: View): void {
  const { palette } = pen;
  eachPlaced(view, view.overlay.options, (at) =>
    pen.disc(at, 11, null, { colour: palette.ink, width: 1.3, dash: [2, 4] }),
  );
  for (const move of view.overlay.agents) {
    const [from, to] = [locate(view, move.from), locate(view, move.to)];
    if (!to) continue;
    const colour = agentColour(palette, move.agent);
    const [x, y] = from ? along(from, to, view.progress) : to;
    // Each agent has its own side of a fragment, so that several can stand on one.
    const angle = (move.agent * 2 * Math.PI) / 5;
    const at: Point = [x + 11 * view.progress * Math.sin(angle), y - 11 * view.progress * Math.cos(angle)];
    if (!from) pen.disc(to, 8 + 22 * (1 - view.progress), null, { colour, width: 1.5, alpha: view.progress });
    pen.disc(at, 7.5, colour, { colour: palette.paper, width: 3 });
    pen.glyph(agentName(move.agent), at, palette.paper, 9.5);
  }
}

function drawCrossings(pen: Pen, view: View): void {
  if (view.overlay.commons) return;
  const { corridor } = view.overlay;
  corridor.slice(1).forEach((id, index) => {
    const [from, to] = [locate(view, corridor[index]), locate(view, id)];
    if (!from || !to || !crossingBetween(view.layout, corridor[index], id)) return;
    pen.labelAt(
      'Crossing',
      [0.5, 0.35, 0.65].map((share) => along(from, to, share)),
      {
        font: '650 10.5px',
        colour: pen.palette.paper,
        fill: pen.palette.ink,
      },
    );
  });
}

function keepLabelsOffCorridor(pen: Pen, view: View): void {
  const points = view.overlay.corridor.map((id) => locate(view, id)).filter((at) => at !== undefined);
  points.slice(1).forEach((to, index) => {
    for (let share = 0.1; share < 1; share += 0.1) pen.reserve(along(points[index], to, share), 1);
  });
}

function drawFragmentLabels(pen: Pen, view: View, ids: string[], font: string): void {
  const wanted = new Set(ids);
  for (const fragment of view.graph.fragments) {
    const at = wanted.has(fragment.id) && locate(view, fragment.id);
    if (!at || !pen.sees(at)) continue;
    const style = { font, colour: pen.palette.ink };
    for (const length of LABEL_LENGTHS) {
      if (pen.labelBeside(fragmentLabel(fragment, length), at, STEP_RADIUS + 2, style)) break;
    }
  }
}

function drawSelection(pen: Pen, view: View): void {
  const at = locate(view, view.selected);
  if (!at) return;
  for (const { from, to } of view.graph.links) {
    if (from === view.selected || to === view.selected)
      connect(pen, view, [from, to], { colour: pen.palette.visited, width: 1.2, alpha: 0.7 });
  }
  pen.disc(at, 16, null, { colour: pen.palette.ink, width: 2 });
}

/** Paints one frame, from the back to the front. */
export function drawMap(pen: Pen, view: View): void {
  pen.context.fillStyle = pen.palette.paper;
  pen.context.fillRect(0, 0, ...pen.size);
  const layers = [
    drawIslands,
    drawLinks,
    drawSelection,
    drawTrails,
    drawCommons,
    drawNodes,
    drawVisited,
    drawSuppressed,
    drawContrary,
    drawCorridor,
    drawAgents,
    drawCrossings,
    keepLabelsOffCorridor,
  ];
  for (const layer of layers) layer(pen, view);
  drawFragmentLabels(pen, view, view.overlay.corridor, '600 12px');
  drawIslandLabels(pen, view);
  if (view.camera.k > LABEL_ALL_ABOVE_ZOOM) {
    const others = [...view.layout.places.keys()].filter((id) => !view.overlay.corridor.includes(id));
    drawFragmentLabels(pen, view, others, '400 11px');
  }
}
