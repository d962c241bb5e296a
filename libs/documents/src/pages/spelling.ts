import { ITALIC, union, type Word } from './geometry';

/** In letter heights. Narrower than the spaces of any line of text. */
const HAIR_SPACE = 0.17;

export function bareWord(text: string): string {
  return text.replace(/^\P{L}+|\P{L}+$/gu, '').toLowerCase();
}

/** How a document spells its words, which tells where a word was broken only by the layout. */
export class Spelling {
  private readonly known = new Set<string>();

  constructor(pages: Word[][]) {
    const forms = new Set<string>();
    for (const words of pages) for (const { text } of words) forms.add(text);
    for (const form of forms) this.known.add(bareWord(form));
  }

  /** Whether the hyphen that ends a line is not the word's own. */
  isSplitWord(head: string, tail: string): boolean {
    return (
      head.endsWith('-') &&
      /\p{L}-$/u.test(head) &&
      /^\p{Ll}/u.test(tail) &&
      !this.known.has(bareWord(head + tail))
    );
  }

  /** Joins the parts of words that a hair's space divides, as where a link's anchor stands inside a heading. */
  mend(words: Word[]): Word[] {
    const mended: Word[] = [];
    for (const word of words) {
      const head = mended.length > 0 ? mended[mended.length - 1] : undefined;
      if (head && this.areOneWord(head, word)) {
        const whole = { ...union([head, word]), shown: union([head.shown, word.shown]) };
        mended[mended.length - 1] = { ...head, ...whole, text: head.text + word.text };
      } else mended.push(word);
    }
    return mended;
  }

  private areOneWord(head: Word, tail: Word): boolean {
    if (Math.abs(tail.left - head.right) > HAIR_SPACE * (head.bottom - head.top) || head.top !== tail.top)
      return false;
    // Slanted letters and "f" lean over the space after them.
    if (head.style & ITALIC || !/(?!f)\p{L}$/u.test(head.text) || !/^\p{L}/u.test(tail.text)) return false;
    return this.known.has(bareWord(head.text + tail.text));
  }
}
