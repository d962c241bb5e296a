import { BOLD, ITALIC, type Rectangle } from '../pages/geometry';
import type { PageFrame } from './page-frame';
import { directCalls, readString, type DirectCalls, type Pdfium } from './pdfium';
import { symbolsOf } from './ticks';

const BOLD_NAME = /bold|black|heavy|demi|medi(?!um)|cmbx|[-,]bd?(it?)?\0/i;
const ITALIC_NAME = /ital|oblique|cmti|[-,](bd?)?it?\0/i;
const [ITALIC_FLAG, BOLD_FLAG] = [0x40, 0x40000];
/** As shares of the font's size: how far a line of type reaches above and below its baseline. */
const [ASCENT, DESCENT] = [0.9, 0.25];

const [FILL_AND_STROKE, INVISIBLE] = [2, 3];

type Font = Pick<TypeSetting, 'style' | 'symbols'>;

/** How the letters of one text object are set. */
export class TypeSetting {
  /** How many quarter turns clockwise the text is from upright. */
  quarters = 0;
  style = 0;
  /** Not drawn, as are the words that OCR programs lay over a scan. */
  isHidden = false;
  /** What the font's letters stand for, if it is one of boxes and ticks. */
  symbols: Map<string, string> | undefined;
  private object = -1;
  /** From the top of a line of this type to its foot, if it runs along an edge of the page. */
  private body: Rectangle | undefined;
  private readonly fonts = new Map<number, Font>();
  private readonly direct: DirectCalls;

  constructor(
    private readonly api: Pdfium,
    private readonly text: number,
    private readonly frame: PageFrame,
    private readonly scratch: number,
  ) {
    this.direct = directCalls(api);
  }

  /** Takes up the setting of the page's character at `index`. */
  moveTo(index: number): void {
    const { direct, text, frame } = this;
    const object = direct.FPDFText_GetTextObject(text, index);
    if (object === this.object) return;
    this.object = object;
    const font = this.font(direct.FPDFTextObj_GetFont(object));
    const mode = direct.FPDFTextObj_GetTextRenderMode(object);
    // A font with no bold of its own is thickened with an outline.
    this.style = font.style | (mode === FILL_AND_STROKE ? BOLD : 0);
    this.symbols = font.symbols;
    this.isHidden = mode === INVISIBLE;
    const size = direct.FPDFText_GetFontSize(text, index);
    direct.FPDFText_GetMatrix(text, index, this.scratch);
    const floats = this.api.pdfium.HEAPF32;
    const at = this.scratch / 4;
    this.quarters = frame.quarters(floats[at], floats[at + 1]);
    const upX = size * floats[at + 2];
    const upY = size * floats[at + 3];
    const x = floats[at + 4];
    const y = floats[at + 5];
    this.body =
      floats[at] * floats[at + 1] === 0
        ? frame.rectangle(x + ASCENT * upX, y + ASCENT * upY, x - DESCENT * upX, y - DESCENT * upY)
        : undefined;
  }

  /**
   * Gives a word's box the height of its type. PDFium's is that of the tallest glyph in the font, by which
   * two fonts of one size differ more than a heading does from its text.
   */
  trim(box: Rectangle): void {
    const { body } = this;
    if (!body) return;
    if (this.quarters % 2 === 0) {
      if (!isAbout(body.top, body.bottom, box.top, box.bottom)) return;
      box.top = body.top;
      box.bottom = body.bottom;
    } else if (isAbout(body.left, body.right, box.left, box.right)) {
      box.left = body.left;
      box.right = body.right;
    }
  }

  /** A font's name tells its weight better than the number that PDFium works out from the width of its stems. */
  private font(handle: number): Font {
    const known = this.fonts.get(handle);
    if (known) return known;
    const { api } = this;
    const name = readString(
      api,
      (pointer, size) => api.FPDFFont_GetBaseFontName(handle, pointer, size),
      'latin1',
    );
    const flags = Math.max(0, api.FPDFFont_GetFlags(handle));
    const [isBold, isItalic] = [
      BOLD_NAME.test(name) || flags & BOLD_FLAG,
      ITALIC_NAME.test(name) || flags & ITALIC_FLAG,
    ];
    const font = { style: (isBold ? BOLD : 0) | (isItalic ? ITALIC : 0), symbols: symbolsOf(name) };
    this.fonts.set(handle, font);
    return font;
  }
}

/** A font that is drawn by the file itself may be of any size, whatever size it is set in. */
function isAbout(start: number, end: number, otherStart: number, otherEnd: number): boolean {
  const ratio = (end - start) / (otherEnd - otherStart);
  return ratio > 0.3 && ratio < 2.5 && start < otherEnd && otherStart < end;
}
