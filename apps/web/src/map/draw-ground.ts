import { shorten } from '../ui/format';
import type { Pen } from './pen';
import { boundsOf, project, SHORE, type View } from './scene';
import type { Layout, MapGraph, Point } from './types';

const MOST_LINKS = 1500;

export const nodeRadius = ({ camera }: View): number => Math.max(1.2, Math.min(5, 4.2 * Math.sqrt(camera.k)));

export function drawIslands(pen: Pen, { layout, camera }: View): void {
  layout.clusters.forEach(({ label, outline }, index) => {
    if (!label) return;
    const colour = pen.palette.islands[index % pen.palette.islands.length];
    pen.polygon(
      outline.map((point) => project(point, camera)),
      colour,
      { colour, width: SHORE * camera.k },
    );
  });
}

const endsByGraph = new WeakMap<MapGraph, { layout: Layout; ends: [Point, Point][] }>();

/** Looked up once, not once a frame. */
function linkEnds({ graph, layout }: View): [Point, Point][] {
  const known = endsByGraph.get(graph);
  if (known?.layout === layout) return known.ends;
  const ends = graph.links.flatMap((link): [Point, Point][] => {
    const [from, to] = [layout.places.get(link.from), layout.places.get(link.to)];
    return from && to ? [[from.at, to.at]] : [];
  });
  endsByGraph.set(graph, { layout, ends });
  return ends;
}

export function drawLinks(pen: Pen, view: View): void {
  const lines: [Point, Point][] = [];
  for (const ends of linkEnds(view)) {
    const [from, to] = [project(ends[0], view.camera), project(ends[1], view.camera)];
    if (pen.sees(from) && pen.sees(to)) lines.push([from, to]);
    // So many would be a grey smear that costs the frame; they appear on zooming in.
    if (lines.length > MOST_LINKS) return;
  }
  pen.context.beginPath();
  for (const [from, to] of lines) {
    pen.context.moveTo(...from);
    pen.context.lineTo(...to);
  }
  pen.stroke({ colour: pen.palette.link, width: 0.5, alpha: Math.min(1, Math.sqrt(200 / lines.length)) });
}

export function drawNodes(pen: Pen, view: View): void {
  const radius = nodeRadius(view) * 0.8;
  pen.context.fillStyle = pen.palette.node;
  for (const place of view.layout.places.values()) {
    const at = project(place.at, view.camera);
    if (!pen.sees(at)) continue;
    if (radius < 2) pen.context.fillRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius);
    else pen.disc(at, radius, pen.palette.node);
  }
}

/** Below this zoom, fragments are a texture that a label may cover. */
const TEXTURE_BELOW_ZOOM = 0.3;
const LABEL_PX = { height: 20, letter: 7.5, overhang: 50 };
const SHORTEST_LABEL = 14;

/** A label stands on its own island, in that island's colour: on a shore, or in the middle from afar. */
export function drawIslandLabels(pen: Pen, { layout, camera }: View): void {
  const { islandLabels, islands } = pen.palette;
  pen.context.letterSpacing = '0.7px';
  layout.clusters.forEach(({ label, outline }, index) => {
    if (!label) return;
    const { left, right, top, bottom } = boundsOf(outline);
    const [[west, north], [east, south]] = [
      project([left - SHORE / 2, top - SHORE / 2], camera),
      project([right + SHORE / 2, bottom + SHORE / 2], camera),
    ];
    const middle = (north + south) / 2;
    const shores = [north, south, north - LABEL_PX.height, south + LABEL_PX.height];
    const isTexture = camera.k < TEXTURE_BELOW_ZOOM;
    const spots = (isTexture ? [middle] : [...shores, middle]).map((y): Point => [(west + east) / 2, y]);
    const text = shorten(
      label,
      Math.max(SHORTEST_LABEL, Math.floor((east - west + LABEL_PX.overhang) / LABEL_PX.letter)),
    );
    const style = {
      font: '650 10.5px',
      colour: islandLabels[index % islands.length],
      fill: islands[index % islands.length],
    };
    pen.labelAt(text.toUpperCase(), spots, style);
  });
  pen.context.letterSpacing = '0px';
}
