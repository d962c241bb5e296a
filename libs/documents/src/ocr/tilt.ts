import type { Rectangle } from '../pages/geometry';
import { shrunk, toGrey, toSharp, type Grey } from './grey';

const SAMPLE_PIXELS = 1000;
const EDGE_LEVELS = 40;
const [MIN_POINTS, MAX_POINTS] = [30, 30_000];
/** Tesseract follows lines that slope less, and turning a picture blurs it. */
const MIN_DEGREES = 0.4;

/**
 * The two ways that a picture's lines may run, a quarter turn apart, the likelier first. Each is the
 * clockwise turn in degrees that would level them. There are none in a blank picture.
 */
export async function levellingTurns(picture: Grey): Promise<number[]> {
  const sample = await shrunk(picture, SAMPLE_PIXELS);
  const points = edgePoints(sample);
  if (points.length < 2 * MIN_POINTS) return [];
  const best = (from: number, step: number, count: number): number => {
    const angles = Array.from({ length: count }, (_, at) => from + at * step);
    const scores = angles.map((degrees) => sharpness(points, degrees));
    return angles[scores.indexOf(Math.max(...scores))];
  };
  const turn = best(best(-45, 1, 180) - 1, 0.1, 21);
  const quarters = Math.round(turn / 90);
  const level = Math.abs(turn - 90 * quarters) < MIN_DEGREES ? 90 * quarters : turn;
  return [level, level + (quarters === 0 ? 90 : -90)];
}

/** Where the picture changes sharply, as x and y in turn. Such points lie thickest along the lines of text. */
function edgePoints({ data, width, height }: Grey): number[] {
  const points: number[] = [];
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, at = y * width + 1; x < width - 1; x++, at++) {
      const change = Math.abs(data[at + 1] - data[at - 1]) + Math.abs(data[at + width] - data[at - width]);
      if (change > 2 * EDGE_LEVELS) points.push(x, y);
    }
  }
  const stride = Math.ceil(points.length / 2 / MAX_POINTS);
  return points.filter((_, at) => (at >> 1) % stride === 0);
}

/** How starkly full rows alternate with empty ones, once the points are turned. */
function sharpness(points: number[], degrees: number): number {
  const [sine, cosine] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const rows = new Float32Array(4 * SAMPLE_PIXELS);
  for (let at = 0; at < points.length; at += 2) {
    // A point is shared between two rows, or the grid of pixels would itself look like lines at some angles.
    const row = 2 * SAMPLE_PIXELS + points[at] * sine + points[at + 1] * cosine;
    const whole = Math.floor(row);
    rows[whole] += 1 - (row - whole);
    rows[whole + 1] += row - whole;
  }
  let sum = 0;
  for (let row = 0; row + 5 < rows.length; row++)
    sum += (rows[row] + rows[row + 1] + rows[row + 2] - rows[row + 3] - rows[row + 4] - rows[row + 5]) ** 2;
  return sum;
}

export async function turned(picture: Grey, degrees: number): Promise<Grey> {
  return degrees === 0 ? picture : toGrey(toSharp(picture).rotate(degrees, { background: 'white' }));
}

/** Where a rectangle of the turned picture lies on the original, in fractions of the original. */
export function turnedBack(box: Rectangle, degrees: number, from: Grey, original: Grey): Rectangle {
  const [sine, cosine] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const corners = [box.left, box.right].flatMap((x) =>
    [box.top, box.bottom].map((y) => [x - from.width / 2, y - from.height / 2]),
  );
  const within = (share: number): number => Math.min(1, Math.max(0, share + 0.5));
  const xs = corners.map(([x, y]) => within((x * cosine + y * sine) / original.width));
  const ys = corners.map(([x, y]) => within((y * cosine - x * sine) / original.height));
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}
