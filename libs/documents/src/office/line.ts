import { codePoint } from 'dingbat-to-unicode';
import { clean } from '../text/clean';
import type { Note, Paragraph } from './blocks';

export interface Look {
  /** Why a reader of the page would not take the text as it stands: `deleted by Ida Holm`, `hidden`. */
  mark?: string;
  isInserted?: boolean;
  isBold?: boolean;
  font?: string;
}

interface Piece extends Look {
  text: string;
}

const WORD_END = /[\p{Lu}\p{Ll}\d]{1,40}$/u;
const WORD_START = /^[\p{Lu}\p{Ll}\d]{1,40}/u;
const SYMBOL_FONT = /^(symbol|webdings|wingdings( [23])?)$/i;
const BOXES: Partial<Record<string, string>> = { '🗷': '☒', '🗹': '☑', '◻': '☐' };

export function deletedBy(author?: string): string {
  return author ? `deleted by ${author}` : 'deleted';
}

/** Symbol fonts draw ticks and boxes in the places of letters. */
export function inFont(text: string, font = ''): string {
  if (!SYMBOL_FONT.test(font)) return text;
  return text.replace(/[!-\xff\uf021-\uf0ff]/g, (typed) => {
    const sign = codePoint(font, typed.charCodeAt(0) % 256)?.string ?? typed;
    return BOXES[sign] ?? sign;
  });
}

/** Gathers the runs of one paragraph. */
export class Line {
  readonly notes: Note[] = [];
  private readonly pieces: Piece[] = [];
  private readonly asides: string[] = [];
  private isBold = true;

  add(typed: string, { mark, isInserted, isBold, font }: Look = {}): void {
    const text = inFont(typed, font);
    if (!text) return;
    if (!isBold && text.trim()) this.isBold = false;
    const last = this.pieces.at(-1);
    if (last && last.mark === mark && last.isInserted === isInserted) last.text += text;
    else this.pieces.push({ text, mark, isInserted });
  }

  /** For what would break a sentence where it stands, such as a reading above a word. It follows the paragraph. */
  aside(text: string): void {
    this.asides.push(` [${text}]`);
  }

  /** Keeps a link's address, unless its text shows it. */
  link(text: string, address = ''): void {
    const bare = /^(?:https?:\/\/(?:www\.)?|mailto:)(.*?)\/?$/i.exec(address)?.[1];
    if (bare && !text.toLowerCase().includes(bare.toLowerCase())) this.aside(`link: ${address}`);
  }

  finish(role?: Paragraph['role'], number = ''): Paragraph {
    const body = this.marked() + this.asides.join('');
    const text = clean(body.trim() && `${number} ${body}`)
      .replaceAll('\u00ad', '')
      .replace(/[^\S\n]+/g, ' ')
      .replace(/ ?\n ?/g, '\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim();
    return { text, role, isBold: this.isBold, notes: this.notes };
  }

  /** A change inside a word is shown as the whole old word and then the whole new one, so that both are found. */
  private marked(): string {
    const parts = this.pieces.map(({ text }) => text);
    this.pieces.forEach(({ text, mark }, at) => {
      if (!mark || !text.trim()) return;
      let [before, after] = ['', ''];
      if (mark.startsWith('deleted')) {
        const isKept = (piece?: Piece): boolean => piece !== undefined && !piece.mark && !piece.isInserted;
        const next = this.pieces.at(this.pieces.at(at + 1)?.isInserted ? at + 2 : at + 1);
        if (isKept(this.pieces[at - 1]) && WORD_START.test(text))
          before = WORD_END.exec(parts[at - 1].slice(-40))?.[0] ?? '';
        if (next && isKept(next) && WORD_END.test(text.slice(-2)))
          after = WORD_START.exec(next.text)?.[0] ?? '';
        if (before) parts[at - 1] = parts[at - 1].slice(0, -before.length);
      }
      parts[at] =
        ` [${mark}: ${before}${text.trim()}${after}] ${before}${before && /\s$/.test(text) ? ' ' : ''}`;
    });
    return parts.join('');
  }
}
