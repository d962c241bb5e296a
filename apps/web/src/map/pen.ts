import type { Palette } from './palette';
import type { Point } from './types';

export const FONT = "'Inter Variable', system-ui, sans-serif";
const BEND = 0.12;

/** A link bends to the same side whichever way it is walked. */
function control([ax, ay]: Point, [bx, by]: Point): Point {
  const side = ax < bx ? BEND : -BEND;
  return [(ax + bx) / 2 + (by - ay) * side, (ay + by) / 2 - (bx - ax) * side];
}

export function along(from: Point, to: Point, share: number): Point {
  const via = control(from, to);
  const mix = (axis: 0 | 1): number =>
    (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * via[axis] + share ** 2 * to[axis];
  return [mix(0), mix(1)];
}

interface Stroke {
  colour: string;
  width: number;
  alpha?: number;
  dash?: number[];
}

interface LabelStyle {
  font: string;
  colour: string;
  fill?: string;
}

type Box = [left: number, top: number, right: number, bottom: number];

/** The map's few shapes, in screen pixels. It remembers where it wrote, so that labels never overlap. */
export class Pen {
  private readonly taken: Box[] = [];

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
    readonly size: Point,
  ) {
    context.lineCap = 'round';
    context.lineJoin = 'round';
    context.textBaseline = 'middle';
    context.textAlign = 'center';
  }

  sees([x, y]: Point): boolean {
    return x > -20 && y > -20 && x < this.size[0] + 20 && y < this.size[1] + 20;
  }

  stroke({ colour, width, alpha = 1, dash = [] }: Stroke): void {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
    this.context.setLineDash(dash);
    this.context.stroke();
    this.context.globalAlpha = 1;
  }

  curve(from: Point, to: Point, stroke: Stroke): void {
    this.context.beginPath();
    this.context.moveTo(...from);
    this.context.quadraticCurveTo(...control(from, to), ...to);
    this.stroke(stroke);
  }

  disc(at: Point, radius: number, fill: string | null, outline?: Stroke): void {
    this.context.beginPath();
    this.context.arc(...at, radius, 0, 2 * Math.PI);
    this.finish(fill, outline);
  }

  polygon(points: Point[], fill: string | null, outline?: Stroke): void {
    this.context.beginPath();
    for (const point of points) this.context.lineTo(...point);
    // A lone point has no length to stroke.
    this.context.lineTo(points[0][0] + 0.01, points[0][1]);
    this.context.closePath();
    this.finish(fill, outline);
  }

  glyph(text: string, [x, y]: Point, colour: string, sizePx: number): void {
    Object.assign(this.context, { font: `700 ${sizePx}px ${FONT}`, fillStyle: colour });
    this.context.fillText(text, x, y + 0.5);
  }

  reserve([x, y]: Point, radius: number): void {
    this.taken.push([x - radius, y - radius, x + radius, y + radius]);
  }

  /** Writes beside `at`, on the first side that is free, or not at all. */
  labelBeside(text: string, [x, y]: Point, gap: number, style: LabelStyle): boolean {
    const [halfWidth, halfHeight] = this.measure(text, style);
    const [across, down] = [gap + halfWidth, gap + halfHeight];
    const sides = [
      [0, down],
      [0, -down],
      [across, 0],
      [-across, 0],
      [halfWidth, down],
      [-halfWidth, -down],
      [halfWidth, -down],
      [-halfWidth, down],
    ];
    return this.labelAt(
      text,
      sides.map(([dx, dy]) => [x + dx, y + dy]),
      style,
    );
  }

  /** Writes centred on the first of `spots` that is free, or not at all. */
  labelAt(text: string, spots: Point[], style: LabelStyle): boolean {
    const { context } = this;
    const [halfWidth, halfHeight] = this.measure(text, style);
    const boxAt = ([x, y]: Point): Box => [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];
    const spot = spots.find((each) => this.isFree(boxAt(each)));
    if (!spot) return false;
    const [x, y] = spot;
    this.taken.push(boxAt(spot));
    if (style.fill) {
      context.beginPath();
      context.roundRect(x - halfWidth, y - halfHeight, 2 * halfWidth, 2 * halfHeight, halfHeight);
      this.finish(style.fill, { colour: this.palette.paper, width: 2.5 });
    } else {
      context.setLineDash([]);
      Object.assign(context, { strokeStyle: this.palette.paper, lineWidth: 3.5, globalAlpha: 0.85 });
      context.strokeText(text, x, y);
    }
    Object.assign(context, { fillStyle: style.colour, globalAlpha: 1 });
    context.fillText(text, x, y + (style.fill ? 0.5 : 0));
    return true;
  }

  /** Sets the font, and gives half the label's width and height. */
  private measure(text: string, { font, fill }: LabelStyle): Point {
    this.context.font = `${font} ${FONT}`;
    return [this.context.measureText(text).width / 2 + (fill ? 7 : 2), fill ? 9 : 8];
  }

  private isFree([left, top, right, bottom]: Box): boolean {
    if (left < 0 || top < 0 || right > this.size[0] || bottom > this.size[1]) return false;
    return this.taken.every((box) => left > box[2] || right < box[0] || top > box[3] || bottom < box[1]);
  }

  private finish(fill: string | null, outline?: Stroke): void {
    if (outline) this.stroke(outline);
    if (fill === null) return;
    this.context.fillStyle = fill;
    this.context.fill();
  }
}
