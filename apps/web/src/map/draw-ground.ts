import type { Pen } from './pen';
import { project, SHORE, type View } from './scene';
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
