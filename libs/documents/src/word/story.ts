import type { Block, Cell, Note, Table } from '../office/blocks';
import { Drawings } from '../office/drawing';
import { Field } from '../office/field';
import { deletedBy, inFont, Line, type Look } from '../office/line';
import type { OfficePackage, Part } from '../office/package';
import { child, descendants, isOn, shown, textIn, valueAt, type XmlElement } from '../office/xml';
import { mathText } from './math';
import type { Numbering } from './numbering';
import type { Styles } from './styles';

/** What all the parts of one Word file share. */
export interface WordFile {
  file: OfficePackage;
  styles: Styles;
  numbering: Numbering;
  /** The footnote, endnote or comment that an element refers to, with its sign in the text. */
  noteFor(reference: XmlElement, anchor?: string): { sign: string; notes: Note[] };
}

/** The paragraph being read. What is drawn in it follows it. */
interface Open {
  line: Line;
  style?: string;
  drawings: XmlElement[];
}

const CHARACTERS: Partial<Record<string, string>> = {
  tab: '\t',
  ptab: '\t',
  br: '\n',
  cr: '\n',
  noBreakHyphen: '-',
};
const MAX_ANCHOR_CHARS = 200;
const MAX_HEADING_CHARS = 300;

/** Reads the paragraphs and tables of one part: the body, the footnotes, a header. */
export class Story {
  private readonly drawings: Drawings;
  /** Fields and commented ranges may run over several paragraphs. */
  private readonly fields: { field: Field; isInCode: boolean }[] = [];
  private readonly openAnchors = new Map<string | undefined, string>();
  private readonly anchors = new Map<string | undefined, string>();

  constructor(
    private readonly word: WordFile,
    private readonly part: Part,
  ) {
    this.drawings = new Drawings(word.file, part, (box) => this.blocks(box));
  }

  async blocks(parent: XmlElement | undefined, look: Look = {}): Promise<Block[]> {
    const blocks: Block[][] = [];
    for (const element of shown(parent)) {
      if (element.name === 'p') blocks.push(await this.paragraph(element, look));
      else if (element.name === 'tbl') blocks.push([await this.table(element)]);
      else if (element.name === 'altChunk') blocks.push(await this.drawings.blocks(element));
      else if (element.name.startsWith('commentRange')) this.range(element);
      else if (!element.name.endsWith('Pr'))
        blocks.push(await this.blocks(element, lookWithin(element, look)));
    }
    return blocks.flat();
  }

  private async paragraph(element: XmlElement, look: Look): Promise<Block[]> {
    const properties = child(element, 'pPr');
    const open: Open = { line: new Line(), style: valueAt(properties, 'pStyle'), drawings: [] };
    this.inline(element, open, look);
    for (const [id, text] of this.openAnchors) this.openAnchors.set(id, `${text} `);
    // A deleted clause gives up its number.
    const isGone = child(properties, 'rPr', 'del') ?? child(properties, 'rPr', 'moveFrom');
    const number = isGone ? undefined : this.word.numbering.next(properties);
    const paragraph = open.line.finish(number === undefined ? undefined : 'item', number);
    const isHeading = this.word.styles.isHeading(open.style) || Number(valueAt(properties, 'outlineLvl')) < 9;
    // Contracts set whole clauses in the style of a heading.
    if (isHeading && paragraph.text.length <= MAX_HEADING_CHARS) paragraph.role = 'heading';
    const blocks: Block[][] = [[paragraph]];
    for (const drawing of open.drawings) blocks.push(await this.drawings.blocks(drawing));
    return blocks.flat();
  }

  private async table(element: XmlElement): Promise<Table> {
    const rows: Table['rows'] = [];
    const isFirstRowSetOff = this.word.styles.setsOffFirstRow(child(element, 'tblPr'));
    for (const row of descendants(element, 'tr')) {
      const skipped = Number(valueAt(row, 'trPr', 'gridBefore'));
      const cells: Cell[] = skipped > 0 ? [{ blocks: [], span: skipped }] : [];
      for (const cell of descendants(row, 'tc')) {
        const merge = child(cell, 'tcPr', 'vMerge');
        cells.push({
          blocks: await this.blocks(cell),
          span: Number(valueAt(cell, 'tcPr', 'gridSpan') ?? 1),
          isShaded:
            !/^(auto|FFFFFF)$/i.test(child(cell, 'tcPr', 'shd')?.attributes.fill ?? 'auto') &&
            rows.length === 0,
          continues: merge && merge.attributes.val !== 'restart',
        });
      }
      rows.push({
        cells,
        isHeader: isOn(child(row, 'trPr', 'tblHeader')) || (isFirstRowSetOff && rows.length === 0),
      });
    }
    return { rows };
  }

  private inline(parent: XmlElement | undefined, open: Open, look: Look): void {
    for (const element of shown(parent)) {
      const { name, attributes } = element;
      if (name === 't' || name === 'delText') this.write(textIn(element), open, look);
      else if (name === 'r') this.run(element, open, look);
      else if (name in CHARACTERS) this.write(CHARACTERS[name] ?? '', open, look);
      else if (name === 'sym')
        this.write(
          inFont(String.fromCharCode(parseInt(attributes.char ?? '', 16)), attributes.font),
          open,
          look,
        );
      else if (name === 'oMath') this.write(mathText(element), open, look);
      else if (/^(drawing|pict|object)$/.test(name)) open.drawings.push(element);
      else if (/^(fldChar|fldSimple|instrText|delInstrText)$/.test(name)) this.field(element, open, look);
      else if (name.startsWith('commentRange')) this.range(element);
      else if (name.endsWith('Reference')) {
        const { sign, notes } = this.word.noteFor(element, this.anchors.get(attributes.id));
        open.line.add(sign, look);
        open.line.notes.push(...notes);
      } else if (name === 'ruby') {
        this.inline(child(element, 'rubyBase'), open, look);
        open.line.aside(['rubyBase', 'rt'].map((part) => typedIn(child(element, part))).join(': '));
      } else if (name === 'sdt' && child(element, 'sdtPr', 'checkbox')) {
        this.write(isOn(child(element, 'sdtPr', 'checkbox', 'checked')) ? '☒' : '☐', open, look);
      } else if (!name.endsWith('Pr')) {
        this.inline(element, open, lookWithin(element, look));
        if (name === 'hyperlink')
          open.line.link(typedIn(element), this.part.relations.get(attributes.id ?? '')?.target);
      }
    }
  }

  private run(element: XmlElement, open: Open, look: Look): void {
    const own = child(element, 'rPr');
    const { styles } = this.word;
    const property = (name: string): XmlElement | undefined =>
      child(own, name) ??
      styles.property(valueAt(own, 'rStyle'), 'rPr', name) ??
      styles.property(open.style, 'rPr', name);
    const isStruck = isOn(property('strike')) || isOn(property('dstrike'));
    const mark = look.mark ?? (isOn(property('vanish')) ? 'hidden' : isStruck ? 'struck out' : undefined);
    this.inline(element, open, {
      ...look,
      mark,
      isBold: isOn(property('b')),
      font: property('rFonts')?.attributes.ascii,
    });
  }

  private write(text: string, { line }: Open, look: Look): void {
    const coding = this.fields.findLast(({ isInCode }) => isInCode);
    if (coding) coding.field.code += text;
    else if (this.fields.every(({ field }) => field.show(text))) line.add(text, look);
    for (const [id, anchor] of this.openAnchors) {
      if (anchor.length < MAX_ANCHOR_CHARS) this.openAnchors.set(id, anchor + text);
      else this.endAnchor(id);
    }
  }

  private range({ name, attributes: { id } }: XmlElement): void {
    if (name === 'commentRangeStart') this.openAnchors.set(id, '');
    else this.endAnchor(id);
  }

  private endAnchor(id: string | undefined): void {
    const anchor = this.openAnchors.get(id);
    if (anchor !== undefined) this.anchors.set(id, anchor);
    this.openAnchors.delete(id);
  }

  private field(element: XmlElement, open: Open, look: Look): void {
    const { fldCharType: step, instr } = element.attributes;
    const last = this.fields.at(-1);
    if (step === 'begin' || instr !== undefined) {
      const field = formField(child(element, 'ffData'));
      field.code = instr ?? '';
      this.fields.push({ field, isInCode: instr === undefined });
      if (instr !== undefined) this.inline(element, open, look);
    } else if (last && step === 'separate') last.isInCode = false;
    else if (last && !step) last.field.code += textIn(element);
    if (step === 'end' || instr !== undefined) this.fields.pop()?.field.end(open.line);
  }
}

function typedIn(element: XmlElement | undefined): string {
  return descendants(element, 't').map(textIn).join('');
}

function lookWithin(element: XmlElement, look: Look): Look {
  const { name, attributes } = element;
  if (name === 'del') return { mark: deletedBy(attributes.author) };
  if (name === 'moveFrom') return { mark: 'moved from here' };
  if (name === 'ins' || name === 'moveTo') return { ...look, isInserted: true };
  return name === 'sdt' && isOn(child(element, 'sdtPr', 'showingPlcHdr')) ? { mark: 'not filled in' } : look;
}

function formField(data: XmlElement | undefined): Field {
  const field = new Field();
  const [box, list] = [child(data, 'checkBox'), child(data, 'ddList')];
  if (box) field.chosen = Number(isOn(child(box, 'checked') ?? child(box, 'default')));
  if (list) field.chosen = Number(valueAt(list, 'result') ?? valueAt(list, 'default') ?? 0);
  for (const entry of descendants(list, 'listEntry')) field.choices.push(entry.attributes.val ?? '');
  return field;
}
