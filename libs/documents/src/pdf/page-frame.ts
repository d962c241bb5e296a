import { turn, type Rectangle, type Word } from '../pages/geometry';
import type { Pdfium } from './pdfium';

/** PDFium gives whole device pixels, so the device is large. */
const DEVICE_PIXELS = 1_000_000;
const UNIT = 100;

/** Turns a page's own coordinates into points from the top left of the page as it is shown: cropped and rotated. */
export class PageFrame {
  readonly width: number;
  readonly height: number;
  private readonly x: number;
  private readonly y: number;
  /** How far a step east and a step north on the page move the point that is shown. */
  private readonly eastX: number;
  private readonly eastY: number;
  private readonly northX: number;
  private readonly northY: number;

  constructor(api: Pdfium, page: number, scratch: number) {
    this.width = api.FPDF_GetPageWidthF(page);
    this.height = api.FPDF_GetPageHeightF(page);
    const shown = (x: number, y: number): number[] => {
      api.FPDF_PageToDevice(page, 0, 0, DEVICE_PIXELS, DEVICE_PIXELS, 0, x, y, scratch, scratch + 4);
      const [deviceX, deviceY] = api.pdfium.HEAP32.subarray(scratch / 4, scratch / 4 + 2);
      return [(deviceX / DEVICE_PIXELS) * this.width, (deviceY / DEVICE_PIXELS) * this.height];
    };
    const [origin, east, north] = [shown(0, 0), shown(UNIT, 0), shown(0, UNIT)];
    [this.x, this.y] = origin;
    [this.eastX, this.eastY] = east.map((value, axis) => (value - origin[axis]) / UNIT);
    [this.northX, this.northY] = north.map((value, axis) => (value - origin[axis]) / UNIT);
  }

  /** The rectangle between two opposite corners. */
  rectangle(x0: number, y0: number, x1: number, y1: number): Rectangle {
    const oneX = this.x + this.eastX * x0 + this.northX * y0;
    const oneY = this.y + this.eastY * x0 + this.northY * y0;
    const otherX = this.x + this.eastX * x1 + this.northX * y1;
    const otherY = this.y + this.eastY * x1 + this.northY * y1;
    return {
      left: Math.min(oneX, otherX),
      top: Math.min(oneY, otherY),
      right: Math.max(oneX, otherX),
      bottom: Math.max(oneY, otherY),
    };
  }

  /** How many quarter turns clockwise from upright is text that runs in this direction. */
  quarters(east: number, north: number): number {
    const x = this.eastX * east + this.northX * north;
    const y = this.eastY * east + this.northY * north;
    if (Math.abs(x) >= Math.abs(y)) return x >= 0 ? 0 : 2;
    return y > 0 ? 1 : 3;
  }

  /** Whether the rectangle's middle is on the page. */
  shows({ left, top, right, bottom }: Rectangle): boolean {
    return (
      left + right >= 0 &&
      top + bottom >= 0 &&
      left + right <= 2 * this.width &&
      top + bottom <= 2 * this.height
    );
  }

  /** In fractions of the page, and cut to it. */
  fractions({ left, top, right, bottom }: Rectangle): Rectangle {
    return {
      left: Math.max(0, left / this.width),
      top: Math.max(0, top / this.height),
      right: Math.min(1, right / this.width),
      bottom: Math.min(1, bottom / this.height),
    };
  }

  word(text: string, box: Rectangle, quarters: number, style: number): Word {
    const { left, top, right, bottom } = turn(box, 4 - quarters, 0);
    return { text, left, top, right, bottom, shown: this.fractions(box), style };
  }
}
