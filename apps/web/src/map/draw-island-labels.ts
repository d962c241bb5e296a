import { shorten } from '../ui/format';
import type { Pen } from './pen';
import { boundsOf, type Camera, project, SHORE, type View } from './scene';
import type { Point } from './types';

/** Below this zoom, fragments are a texture that a label may cover. */
const TEXTURE_BELOW_ZOOM = 0.3;
const LABEL_PX = { height: 20, letter: 7.5, overhang: 50 };
const LABEL_LENGTHS = { shortest: 14, usual: 28 };
/** The layer list stands above this, and the legend as far from the bottom. */
const CONTROLS_PX = 56;

/** The part of an island that is on the screen. */
function shownPart({ size }: Pen, outline: Point[], camera: Camera): ReturnType<typeof boundsOf> {
  const { left, right, top, bottom } = boundsOf(outline.map((point) => project(point, camera)));
  const shore = (SHORE / 2) * camera.k;
  return {
    left: Math.max(0, left - shore),
    right: Math.min(size[0], right + shore),
    top: Math.max(CONTROLS_PX, top - shore),
    bottom: Math.min(size[1] - CONTROLS_PX, bottom + shore),
  };
}

/** A label stands on its own island, in that island's colour: on a shore, or in the middle from afar. */
export function drawIslandLabels(pen: Pen, { layout, camera }: View): void {
  const { islandLabels, islands } = pen.palette;
  const isTexture = camera.k < TEXTURE_BELOW_ZOOM;
  pen.context.letterSpacing = '0.7px';
  layout.clusters.forEach(({ label, outline }, index) => {
    const { left, right, top, bottom } = shownPart(pen, outline, camera);
    if (!label || left > right || top > bottom) return;
    const shores = isTexture ? [] : [top, bottom, top - LABEL_PX.height, bottom + LABEL_PX.height];
    const spots = [...shores, (top + bottom) / 2].map((y): Point => [(left + right) / 2, y]);
    const fitting = Math.floor((right - left + LABEL_PX.overhang) / LABEL_PX.letter);
    const lengths = [
      Math.max(fitting, isTexture ? LABEL_LENGTHS.shortest : LABEL_LENGTHS.usual),
      LABEL_LENGTHS.shortest,
    ];
    const tint = index % islands.length;
    const style = { font: '650 10.5px', colour: islandLabels[tint], fill: islands[tint] };
    for (const length of lengths) if (pen.labelAt(shorten(label, length).toUpperCase(), spots, style)) break;
  });
  pen.context.letterSpacing = '0px';
}
