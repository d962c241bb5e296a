import { turn, union, type Rectangle, type Word } from '../pages/geometry';
import type { PageText } from '../pages/paged-file';
import { clean } from '../text/clean';
import { withMemory, type Pdfium } from './pdfium';

const SCRATCH_BYTES = 32;
/** PDFium gives whole device pixels, so the device is large. */
const DEVICE_PIXELS = 1_000_000;
/** What PDFium puts in place of a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
const SOFT_HYPHEN = 0xad;
const VERTICAL_SCRIPT = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;
const ALEF_LAM = /[اأإآ]ل/g;
/** Ligatures, and the shaped letters of Arabic. */
const PRESENTATION_FORMS = /[\ufb00-\ufdff\ufe70-\ufefc]+/g;
/** A scan may carry a stamp or a header as real text. */
const FEW_WORDS = 40;
const PICTURE_SHARE = 0.25;
const [IMAGE_OBJECT, FORM_OBJECT] = [3, 5];

interface Character {
  text: string;
  index: number;
}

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

function shareLine(one: Rectangle, other: Rectangle, quarters: number): boolean {
  const [a, b] = [turn(one, 4 - quarters, 0), turn(other, 4 - quarters, 0)];
  const slack = 0.2 * Math.min(a.bottom - a.top, b.bottom - b.top);
  return !(a.bottom - b.top < slack || b.bottom - a.top < slack);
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
    for (const characters of this.spellings()) {
      if (this.api.FPDFText_HasUnicodeMapError(this.text, characters[0].index) === 1) unmapped++;
      this.place(characters, flows);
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

  private *spellings(): Generator<Character[]> {
    const count = this.api.FPDFText_CountChars(this.text);
    let characters: Character[] = [];
    for (let index = 0; index < count; index++) {
      const code = this.api.FPDFText_GetUnicode(this.text, index);
      const isHyphen = code === LINE_END_HYPHEN || code === SOFT_HYPHEN;
      const text = isHyphen ? '-' : String.fromCodePoint(Math.min(code, 0x10ffff));
      const isSpace = (code <= 32 || code >= 0xa0) && /\s/.test(text);
      if (!isSpace) characters.push({ text, index });
      if ((!isSpace && code !== LINE_END_HYPHEN) || characters.length === 0) continue;
      yield characters;
      characters = [];
    }
    if (characters.length > 0) yield characters;
  }

  /** Adds a word to the flow of its direction. Only its ends are measured, unless they prove to be on different lines. */
  private place(characters: Character[], flows: Word[][]): void {
    const spelling = this.spell(characters);
    const ends = [characters[0], characters[characters.length - 1]].map(({ index }) =>
      this.characterBox(index),
    );
    let quarters = this.direction(characters[0].index);
    if (!shareLine(ends[0], ends[1], quarters)) {
      if (!VERTICAL_SCRIPT.test(spelling) || !shareLine(ends[0], ends[1], 1)) {
        // PDFium leaves out the line break between short cells that stand one above the other.
        const cut = characters.findIndex(
          ({ index }) => !shareLine(ends[0], this.characterBox(index), quarters),
        );
        for (const part of [characters.slice(0, cut), characters.slice(cut)]) this.place(part, flows);
        return;
      }
      quarters = 1;
    }
    const box = union(ends);
    const text = clean(spelling.replace(PRESENTATION_FORMS, (forms) => forms.normalize('NFKC'))).trim();
    if (!text || !(box.bottom > box.top && box.right > box.left)) return;
    const { width, height } = this;
    const shown = {
      left: box.left / width,
      top: box.top / height,
      right: box.right / width,
      bottom: box.bottom / height,
    };
    flows[quarters].push({ text, ...turn(box, 4 - quarters, 0), shown });
  }

  /** PDFium reverses the two letters of the Arabic lam-alef ligature. Their places show which comes first. */
  private spell(characters: Character[]): string {
    const leftOf = (at: number): number => this.characterBox(characters[at].index).left;
    return characters
      .map(({ text }) => text)
      .join('')
      .replace(ALEF_LAM, (pair, at: number) =>
        at + 1 < characters.length && leftOf(at) < leftOf(at + 1) ? pair[1] + pair[0] : pair,
      );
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
