import type { Rectangle } from '../pages/geometry';
import type { PageFrame } from './page-frame';
import { directCalls, type Pdfium } from './pdfium';

const [TEXT, PATH, IMAGE, FORM] = [1, 2, 3, 5];
const MAX_DEPTH = 16;
/** In points: the side of a box that is there to be ticked. */
const [SMALLEST_BOX, LARGEST_BOX] = [6, 24];
/** A letter that is drawn as an outline has more parts than a rule or a box. */
const OUTLINE_SEGMENTS = 12;

type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number];

export interface PlacedImage extends Rectangle {
  object: number;
}

/** What a page draws besides its text, in points as the page is shown. */
export interface Drawings {
  images: PlacedImage[];
  /** Small squares and circles with an outline. */
  boxes: Rectangle[];
  paths: number;
  /** How many parts its intricate paths have in all. */
  outlineSegments: number;
}

export function drawingsOf(api: Pdfium, page: number, frame: PageFrame, scratch: number): Drawings {
  const direct = directCalls(api);
  const drawings: Drawings = { images: [], boxes: [], paths: 0, outlineSegments: 0 };
  const boundsOf = (object: number, [a, b, c, d, e, f]: Matrix): Rectangle => {
    direct.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
    const [x0, y0, x1, y1] = api.pdfium.HEAPF32.subarray(scratch / 4, scratch / 4 + 4);
    return frame.rectangle(
      a * x0 + c * y0 + e,
      b * x0 + d * y0 + f,
      a * x1 + c * y1 + e,
      b * x1 + d * y1 + f,
    );
  };
  visitObjects(api, page, scratch, (object, type, matrix) => {
    if (type === IMAGE) drawings.images.push({ ...boundsOf(object, matrix), object });
    if (type !== PATH) return;
    drawings.paths++;
    const segments = direct.FPDFPath_CountSegments(object);
    if (segments >= OUTLINE_SEGMENTS) drawings.outlineSegments += segments;
    direct.FPDFPath_GetDrawMode(object, scratch, scratch + 4);
    if (segments < 4 || api.pdfium.HEAP32[scratch / 4 + 1] === 0) return;
    const box = boundsOf(object, matrix);
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    if (width > SMALLEST_BOX && width < LARGEST_BOX && Math.abs(width - height) < width / 8)
      drawings.boxes.push(box);
  });
  return drawings;
}

/** Leaves the text out when this loaded page is drawn. */
export function hideText(api: Pdfium, page: number, scratch: number): void {
  visitObjects(
    api,
    page,
    scratch,
    (object, type) => type === TEXT && api.FPDFPageObj_SetIsActive(object, false),
  );
}

/** Goes into forms too. `matrix` takes an object's coordinates to the page's. */
function visitObjects(
  api: Pdfium,
  page: number,
  scratch: number,
  visit: (object: number, type: number, matrix: Matrix) => unknown,
): void {
  const direct = directCalls(api);
  const enter = (object: number, outer: Matrix, depth: number): void => {
    const type = direct.FPDFPageObj_GetType(object);
    if (type !== FORM) return void visit(object, type, outer);
    if (depth > MAX_DEPTH) return;
    api.FPDFPageObj_GetMatrix(object, scratch);
    const matrix = multiply(api.pdfium.HEAPF32.subarray(scratch / 4, scratch / 4 + 6), outer);
    const count = api.FPDFFormObj_CountObjects(object);
    for (let at = 0; at < count; at++) enter(direct.FPDFFormObj_GetObject(object, at), matrix, depth + 1);
  };
  const identity: Matrix = [1, 0, 0, 1, 0, 0];
  const count = api.FPDFPage_CountObjects(page);
  for (let at = 0; at < count; at++) enter(direct.FPDFPage_GetObject(page, at), identity, 0);
}

function multiply([a, b, c, d, e, f]: Float32Array, [g, h, i, j, k, l]: Matrix): Matrix {
  return [a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + l];
}
