import { turn, union, type Rectangle, type Word } from '../pages/geometry';
import type { PageText } from '../pages/paged-file';
import { clean } from '../text/clean';
import { withMemory, type Pdfium } from './pdfium';

const SCRATCH_BYTES = 32;
/** PDFium gives whole device pixels, so the device is large. */
const DEVICE_PIXELS = 1_000_000;
/** What PDFium puts in place of a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
/** Ligatures, and the shaped letters of Arabic. */
const PRESENTATION_FORMS = /[\ufb00-\ufdff\ufe70-\ufefc]+/g;
/** A scan may carry a stamp or a header as real text. */
const FEW_WORDS = 40;
const PICTURE_SHARE = 0.25;
const [IMAGE_OBJECT, FORM_OBJECT] = [3, 5];

type Point = [x: number, y: number];

/** Reads a loaded page's words with their places. */
export function pageWords(api: Pdfium, page: number): PageText {
  const text = api.FPDFText_LoadPage(page);
  try {
    return withMemory(api, SCRATCH_BYTES, (scratch) => new PageReader(api, page, text, scratch).read());
  } finally {
    api.FPDFText_ClosePage(text);
  }
}

class PageReader {
  private readonly width: number;
  private readonly height: number;
  /** From the page's own coordinates to points from the top left of the page as it is shown. */
  private readonly toShown: (x: number, y: number) => Point;

  constructor(
    private readonly api: Pdfium,
    private readonly page: number,
    private readonly text: number,
    private readonly scratch: number,
  ) {
    this.width = api.FPDF_GetPageWidthF(page);
    this.height = api.FPDF_GetPageHeightF(page);
    const [origin, east, north] = [
      this.devicePoint(0, 0),
      this.devicePoint(100, 0),
      this.devicePoint(0, 100),
    ];
    const along = (axis: number, x: number, y: number): number =>
      origin[axis] + ((east[axis] - origin[axis]) * x + (north[axis] - origin[axis]) * y) / 100;
    this.toShown = (x, y) => [along(0, x, y), along(1, x, y)];
  }

  read(): PageText {
    const flows: Word[][] = [[], [], [], []];
    let unmapped = 0;
    for (const { spelling, first, last } of this.spellings()) {
      const quarters = this.direction(first);
      const box = union([this.characterBox(first), this.characterBox(last)]);
      const text = clean(spelling.replace(PRESENTATION_FORMS, (forms) => forms.normalize('NFKC'))).trim();
      if (this.api.FPDFText_HasUnicodeMapError(this.text, first) === 1) unmapped++;
      if (!text || !(box.bottom > box.top && box.right > box.left)) continue;
      const shown = {
        left: box.left / this.width,
        top: box.top / this.height,
        right: box.right / this.width,
        bottom: box.bottom / this.height,
      };
      flows[quarters].push({ text, ...turn(box, 4 - quarters, 0), shown });
    }
    const count = flows.reduce((sum, flow) => sum + flow.length, 0);
    // A font that does not say which letters it draws gives gibberish, so such a page is read from its picture.
    if (unmapped * 2 > count) return { flows: [], needsOcr: true };
    const needsOcr =
      count === 0
        ? this.api.FPDFPage_CountObjects(this.page) > 0
        : count < FEW_WORDS && this.hasLargePicture();
    return { flows: flows.filter((flow) => flow.length > 0).sort((a, b) => b.length - a.length), needsOcr };
  }

  private *spellings(): Generator<{ spelling: string; first: number; last: number }> {
    const count = this.api.FPDFText_CountChars(this.text);
    let spelling = '';
    let first = 0;
    for (let index = 0; index <= count; index++) {
      const code = index < count ? this.api.FPDFText_GetUnicode(this.text, index) : 32;
      const character =
        code === LINE_END_HYPHEN || code === 0xad ? '-' : String.fromCodePoint(Math.min(code, 0x10ffff));
      const isSpace = (code <= 32 || code >= 0xa0) && /\s/.test(character);
      if (!isSpace) spelling += character;
      if (!isSpace && code !== LINE_END_HYPHEN) continue;
      if (spelling) yield { spelling, first, last: isSpace ? index - 1 : index };
      [spelling, first] = ['', index + 1];
    }
  }

  private floats(count: number): Float32Array {
    return this.api.pdfium.HEAPF32.subarray(this.scratch / 4, this.scratch / 4 + count);
  }

  private devicePoint(x: number, y: number): Point {
    const { api, scratch } = this;
    api.FPDF_PageToDevice(this.page, 0, 0, DEVICE_PIXELS, DEVICE_PIXELS, 0, x, y, scratch, scratch + 4);
    const [deviceX, deviceY] = api.pdfium.HEAP32.subarray(scratch / 4, scratch / 4 + 2);
    return [(deviceX / DEVICE_PIXELS) * this.width, (deviceY / DEVICE_PIXELS) * this.height];
  }

  private characterBox(index: number): Rectangle {
    this.api.FPDFText_GetLooseCharBox(this.text, index, this.scratch);
    const corners = this.floats(4);
    const [[x0, y0], [x1, y1]] = [this.toShown(corners[0], corners[1]), this.toShown(corners[2], corners[3])];
    return {
      left: Math.min(x0, x1),
      top: Math.min(y0, y1),
      right: Math.max(x0, x1),
      bottom: Math.max(y0, y1),
    };
  }

  /** How many quarter turns clockwise the text is from upright. */
  private direction(index: number): number {
    this.api.FPDFText_GetMatrix(this.text, index, this.scratch);
    const matrix = this.floats(2);
    const [[x0, y0], [x1, y1]] = [this.toShown(0, 0), this.toShown(matrix[0], matrix[1])];
    return (Math.round(Math.atan2(y1 - y0, x1 - x0) / (Math.PI / 2)) + 4) % 4 || 0;
  }

  private hasLargePicture(): boolean {
    const { api, scratch } = this;
    let area = 0;
    for (let index = api.FPDFPage_CountObjects(this.page) - 1; index >= 0; index--) {
      const object = api.FPDFPage_GetObject(this.page, index);
      if (![IMAGE_OBJECT, FORM_OBJECT].includes(api.FPDFPageObj_GetType(object))) continue;
      api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
      const [left, bottom, right, top] = this.floats(4);
      area += (right - left) * (top - bottom);
    }
    return area > PICTURE_SHARE * this.width * this.height;
  }
}
