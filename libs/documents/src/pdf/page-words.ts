import { turn, union, type Rectangle, type Word } from '../pages/geometry';
import { clean } from '../text/clean';
import type { PageFrame } from './page-frame';
import { directCalls, type DirectCalls, type Pdfium } from './pdfium';
import { TypeSetting } from './type-setting';

const [SPACE, DELETE] = [0x20, 0x7f];
/** What PDFium puts in place of a hyphen at the end of a line. */
const LINE_END_HYPHEN = 2;
const SOFT_HYPHEN = 0xad;
const VERTICAL_SCRIPT = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u;
const ALEF_LAM = /[اأإآ]ل/g;
/** Ligatures, and the shaped letters of Arabic. */
const PRESENTATION_FORMS = /[\ufb00-\ufdff\ufe70-\ufefc]+/g;

export interface PageWords {
  /** By how many quarter turns clockwise they are from upright. */
  flows: Word[][];
  hidden: Word[];
  /** How many are in a font that does not say which letters it draws. */
  unmapped: number;
  /** How many were left out because they are not on the page. */
  outside: number;
}

/** Reads a loaded page's words with their places. */
export function pageWords(api: Pdfium, page: number, frame: PageFrame, scratch: number): PageWords {
  const text = api.FPDFText_LoadPage(page);
  try {
    return new PageReader(api, text, frame, scratch).read();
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
  private readonly found: PageWords = { flows: [[], [], [], []], hidden: [], unmapped: 0, outside: 0 };
  private readonly direct: DirectCalls;
  private readonly setting: TypeSetting;

  constructor(
    private readonly api: Pdfium,
    private readonly text: number,
    private readonly frame: PageFrame,
    private readonly scratch: number,
  ) {
    this.direct = directCalls(api);
    this.setting = new TypeSetting(api, text, frame, scratch);
  }

  read(): PageWords {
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
    return this.found;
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
    const { found, setting } = this;
    const symbol = setting.symbols?.get(text[0]);
    if (symbol && last > first) {
      this.place(first, first);
      return this.place(first + 1, last);
    }
    const box = union([head, tail]);
    if (!text || !(box.bottom > box.top && box.right > box.left)) return;
    if (!this.frame.shows(box)) return void found.outside++;
    if (quarters === setting.quarters) setting.trim(box);
    if (!setting.symbols && this.direct.FPDFText_HasUnicodeMapError(this.text, first) === 1) found.unmapped++;
    const word = this.frame.word(symbol ?? text, box, quarters, setting.style);
    found.flows[quarters].push(word);
    if (setting.isHidden) found.hidden.push(word);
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

  private characterBox(index: number): Rectangle {
    this.direct.FPDFText_GetLooseCharBox(this.text, index, this.scratch);
    const floats = this.api.pdfium.HEAPF32;
    const at = this.scratch / 4;
    return this.frame.rectangle(floats[at], floats[at + 1], floats[at + 2], floats[at + 3]);
  }
}
