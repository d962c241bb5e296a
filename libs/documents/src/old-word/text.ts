import type { Block, Note } from '../office/blocks';
import { Field } from '../office/field';
import { Flow } from '../office/flow';
import { deletedBy, inFont, type Look } from '../office/line';
import { decodePage } from '../rtf/code-pages';
import { listNumbers } from './lists';
import { PropertyIndex, styleProperties, type Properties } from './properties';
import { Cursor, ranges, structure, type WordStreams } from './tables';

const IS_NARROW = 0x4000_0000;
const FORM_HEADER_BYTES = 0x44;
/** Word keeps the ends of paragraphs, cells and fields, and the places of notes and pictures, as control characters. */
// eslint-disable-next-line no-control-regex
const TOKENS = /[\0-\x08\x0c-\x1f]|[^\0-\x08\x0c-\x1f]+/g;

/** A note that is referred to at some place in the text. */
export type Mark = { sign: string; note: Note };

/** The text of a Word 97 to 2003 file, which is stored in pieces, apart from its properties. */
export class WordText {
  private readonly pieces: { start: number; end: number; offset: number; width: number }[];
  private readonly runs: PropertyIndex;
  private readonly paragraphs: PropertyIndex;
  private readonly styles: Properties[];
  private readonly revisers: string[];
  private readonly fonts: string[] = [];
  private readonly nextNumber: (list: number, level: number) => string;

  constructor(private readonly streams: WordStreams) {
    const list = new Cursor(structure(streams, 'pieces'));
    while (list.take(1)[0] === 1) list.take(list.short());
    this.pieces = ranges(list.take(list.take(4).readUInt32LE()), 8).map(({ start, end, item }) => {
      const offset = item.readUInt32LE(2);
      return offset & IS_NARROW
        ? { start, end, offset: (offset - IS_NARROW) / 2, width: 1 }
        : { start, end, offset, width: 2 };
    });
    this.runs = new PropertyIndex(streams, 'runs');
    this.paragraphs = new PropertyIndex(streams, 'paragraphs');
    this.styles = styleProperties(streams);
    this.revisers = new Cursor(structure(streams, 'revisers')).texts();
    this.nextNumber = listNumbers(streams);
    for (const fonts = new Cursor(structure(streams, 'fonts'), 4); fonts.hasMore;)
      this.fonts.push(fonts.take(fonts.take(1)[0]).toString('utf16le', 39).split('\0')[0]);
  }

  blocks(from: number, to: number, marks?: Map<number, Mark>): Block[] {
    const flow = new Flow();
    const fields: { field: Field; isInCode: boolean }[] = [];
    for (const { token, position, offset, run } of this.tokens(from, to)) {
      const [last, mark] = [fields.at(-1), marks?.get(position)];
      if (mark) {
        flow.line.add(mark.sign);
        flow.line.notes.push(mark.note);
      }
      if (token === '\r' || token === '\x07' || token === '\f') this.endParagraph(flow, token, offset);
      else if (token === '\x13') fields.push({ field: new Field(), isInCode: true });
      else if (token === '\x14' && last) last.isInCode = false;
      else if (token === '\x15') fields.pop()?.field.end(flow.line);
      else if (token === '\x01' && last && /^\s*FORM(CHECKBOX|DROPDOWN)/.test(last.field.code))
        this.fill(last.field, run);
      else {
        const coding = fields.findLast(({ isInCode }) => isInCode);
        const text = this.shown(token, run);
        if (coding) coding.field.code += text;
        else if (fields.every(({ field }) => field.show(text))) flow.line.add(text, this.look(run));
      }
    }
    return flow.finish();
  }

  private *tokens(
    from: number,
    to: number,
  ): Generator<{ token: string; position: number; offset: number; run: Properties }> {
    for (const { start, end, offset: first, width } of this.pieces) {
      for (let position = Math.max(from, start); position < Math.min(to, end);) {
        const offset = first + (position - start) * width;
        const run = this.runs.at(offset);
        const length = Math.min(Math.min(to, end) - position, Math.ceil((run.end - offset) / width));
        const bytes = this.streams.main.subarray(offset, offset + length * width);
        if (bytes.length < length * width) throw new Error('its text is cut short.');
        const text = width === 1 ? decodePage(bytes, 1252) : bytes.toString('utf16le');
        for (const { 0: token, index } of text.matchAll(TOKENS))
          yield { token, position: position + index, offset: offset + index * width, run: run.properties };
        position += length;
      }
    }
  }

  private shown(token: string, { symbol }: Properties): string {
    if (symbol !== undefined) return inFont(String.fromCharCode(symbol >>> 16), this.fonts[symbol & 0xffff]);
    // eslint-disable-next-line no-control-regex
    return token.replace('\x1e', '-').replace(/^[\0-\x08\x0e-\x1f]$/, '');
  }

  private look({
    deleted = 0,
    deleter = -1,
    hidden = 0,
    struck = 0,
    inserted = 0,
    bold = 0,
    font = -1,
  }: Properties): Look {
    const mark =
      deleted & 1
        ? deletedBy(this.revisers[deleter])
        : hidden & 1
          ? 'hidden'
          : struck & 1
            ? 'struck out'
            : undefined;
    return { mark, isInserted: (inserted & 1) > 0, isBold: (bold & 1) > 0, font: this.fonts[font] };
  }

  private endParagraph(flow: Flow, token: string, offset: number): void {
    const own = this.paragraphs.at(offset).properties;
    const { list = 0, level = 0, outline = 9, ...table } = { ...this.styles[own.style ?? 0], ...own };
    if (table.endsRow) {
      [flow.merges, flow.isHeaderRow] = [table.merges ?? [], Boolean(table.headerRow)];
      return flow.endRow();
    }
    if (table.endsInnerRow) return flow.endInnerRow();
    if (table.endsInnerCell) return flow.endInnerCell();
    if ((table.depth ?? 0) > 1) return flow.line.add('\n');
    if (token !== '\f') flow.number = this.nextNumber(list, level);
    if (token === '\x07') flow.endCell();
    else flow.endParagraph(Boolean(table.inTable), outline < 9 ? 'heading' : undefined);
  }

  /** A form's tick or choice lies in the data stream, with its name before it and five other strings after it. */
  private fill(field: Field, { dataAt }: Properties): void {
    if (dataAt === undefined) return;
    const data = new Cursor(this.streams.data, dataAt + FORM_HEADER_BYTES + 4);
    const flags = data.take(6).readUInt16LE();
    const skipText = (): unknown => data.take(2 * data.short() + 2);
    skipText();
    const [preset, chosen] = [data.short(), (flags >> 2) & 0x1f];
    field.chosen = chosen === 25 ? preset : chosen;
    if ((flags & 3) !== 2) return;
    for (let count = 0; count < 5; count++) skipText();
    field.choices.push(...data.texts());
  }
}
