import { turn, union, type Rectangle, type Word } from '../pages/geometry';
import type { PageText } from '../pages/paged-file';
import { clean } from '../text/clean';
import { PageFrame } from './page-frame';
import { directCalls, withMemory, type DirectCalls, type Pdfium } from './pdfium';
import { TypeSetting } from './type-setting';

const SCRATCH_BYTES = 32;
const [SPACE, DELETE] = [0x20, 0x7f];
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

/** Reads a loaded page's words with their places. */
export function pageWords(api: Pdfium, page: number): PageText {
  const text = api.FPDFText_LoadPage(page);
  try {
    return withMemory(api, SCRATCH_BYTES, (scratch) => new PageReader(api, page, text, scratch).read());
  } finally {
    api.FPDFText_ClosePage(text);
  }
}

function letterOf(code: number): string {
  return code === LINE_END_HYPHEN || code === SOFT_HYPHEN
    ? '-'
    : String.fromCodePoint(Math.min(code >>> 0, 0x10ffff));
}

function shareLine(one: Rectangle, other: Rectangle, quarters: number): boolean {
  const a = turn(one, 4 - quarters, 0);
  const b = turn(other, 4 - quarters, 0);
  const slack = 0.2 * Math.min(a.bottom - a.top, b.bottom - b.top);
  return !(a.bottom - b.top < slack || b.bottom - a.top < slack);
}

class PageReader {
  private readonly frame: PageFrame;
  private readonly direct: DirectCalls;
  private readonly flows: Word[][] = [[], [], [], []];
  private readonly setting: TypeSetting;
  private unmapped = 0;

  constructor(
    private readonly api: Pdfium,
    private readonly page: number,
    private readonly text: number,
    private readonly scratch: number,
  ) {
    this.frame = new PageFrame(api, page, scratch);
    this.direct = directCalls(api);
    this.setting = new TypeSetting(api, text, this.frame, scratch);
  }

  read(): PageText {
    const { flows } = this;
    this.placeWords();
    const count = flows.reduce((sum, flow) => sum + flow.length, 0);
    // A font that does not say which letters it draws gives gibberish, so such a page is read from its picture.
    if (this.unmapped * 2 > count) return { flows: [], needsOcr: true };
    const needsOcr =
      count === 0
        ? this.api.FPDFPage_CountObjects(this.page) > 0
        : count < FEW_WORDS && this.hasLargePicture();
    return { flows: flows.filter((flow) => flow.length > 0).sort((a, b) => b.length - a.length), needsOcr };
  }

  private placeWords(): void {
    const count = this.api.FPDFText_CountChars(this.text);
    let start = 0;
    let spelling = '';
    let isPlain = true;
    for (let index = 0; index <= count; index++) {
      const code = index < count ? this.direct.FPDFText_GetUnicode(this.text, index) : SPACE;
      if (code > SPACE && code < DELETE) {
        spelling += String.fromCharCode(code);
        continue;
      }
      const isSpace = code === SPACE || /\s/.test(letterOf(code));
      if (!isSpace) [spelling, isPlain] = [spelling + letterOf(code), false];
      if (!isSpace && code !== LINE_END_HYPHEN) continue;
      if (spelling) this.place(start, isSpace ? index - 1 : index, isPlain ? spelling : undefined);
      start = index + 1;
      spelling = '';
      isPlain = true;
    }
  }

  /** Adds a word to the flow of its direction. Only its ends are measured, unless they prove to be on different lines. */
  private place(first: number, last: number, text = this.spell(first, last)): void {
    const head = this.characterBox(first);
    const tail = last === first ? head : this.characterBox(last);
    this.setting.moveTo(first);
    let { quarters } = this.setting;
    if (tail !== head && !shareLine(head, tail, quarters)) {
      if (!VERTICAL_SCRIPT.test(text) || !shareLine(head, tail, 1)) {
        // PDFium leaves out the line break between short cells that stand one above the other.
        let cut = first + 1;
        while (shareLine(head, this.characterBox(cut), quarters)) cut++;
        this.place(first, cut - 1);
        return this.place(cut, last);
      }
      quarters = 1;
    }
    const box = union([head, tail]);
    if (!(box.bottom > box.top && box.right > box.left) || !this.frame.shows(box)) return;
    if (quarters === this.setting.quarters) this.setting.trim(box);
    if (this.direct.FPDFText_HasUnicodeMapError(this.text, first) === 1) this.unmapped++;
    if (text) this.flows[quarters].push(this.frame.word(text, box, quarters, this.setting.style));
  }

  /** PDFium reverses the two letters of the Arabic lam-alef ligature. Their places show which comes first. */
  private spell(first: number, last: number): string {
    let letters = '';
    for (let index = first; index <= last; index++)
      letters += letterOf(this.direct.FPDFText_GetUnicode(this.text, index));
    const leftOf = (at: number): number => this.characterBox(first + at).left;
    const spelling = letters.replace(ALEF_LAM, (pair, at: number) =>
      first + at < last && leftOf(at) < leftOf(at + 1) ? pair[1] + pair[0] : pair,
    );
    return clean(spelling.replace(PRESENTATION_FORMS, (forms) => forms.normalize('NFKC'))).trim();
  }

  private floats(count: number): Float32Array {
    return this.api.pdfium.HEAPF32.subarray(this.scratch / 4, this.scratch / 4 + count);
  }

  private characterBox(index: number): Rectangle {
    this.direct.FPDFText_GetLooseCharBox(this.text, index, this.scratch);
    const floats = this.api.pdfium.HEAPF32;
    const at = this.scratch / 4;
    return this.frame.rectangle(floats[at], floats[at + 1], floats[at + 2], floats[at + 3]);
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
    return area > PICTURE_SHARE * this.frame.width * this.frame.height;
  }
}
