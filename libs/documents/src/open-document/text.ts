import {
  comment,
  noteSign,
  plainText,
  type Block,
  type Note,
  type Paragraph,
  type Table,
} from '../office/blocks';
import { describedPicture } from '../office/drawing';
import { deletedBy, Line, type Look } from '../office/line';
import { NumberedList } from '../office/numbers';
import { child, descendants, elements, textIn, type XmlElement } from '../office/xml';
import type { Counter, OpenStyles } from './styles';

const CHARACTERS: Partial<Record<string, string>> = { s: ' ', tab: '\t', 'line-break': '\n' };
const UNSEEN =
  /^(tracked-changes|forms|change-info|page-number|page-count|number|binary-data|notes|.*-(source|decls))$/;
const DRAWN = /^(frame|custom-shape|g|rect|ellipse|caption|line|connector|polygon|path)$/;
const MAX_REPEATS = 100;
const POINTS: Partial<Record<string, number>> = { in: 72, cm: 28.35, mm: 2.835, pt: 1 };

/** A picture or an object that the text refers to. */
export interface Reference {
  kind: string;
  href: string;
  widthPoints: number;
}

/** Reads the paragraphs, lists, tables and shapes that all OpenDocument formats share. */
export class OpenText {
  readonly references: Reference[] = [];
  /** Comments that stand outside any paragraph, as on a slide. */
  readonly looseNotes: Note[] = [];
  private readonly byId: Map<string | undefined, XmlElement>;
  private readonly counters = new Map<string | undefined, Counter>();
  private readonly noteCounts = { footnote: 0, endnote: 0 };
  private isInserting = false;
  /** The list that is being read, and the number that its next paragraph takes. */
  private item?: { counter: Counter; level: number; number: string };

  constructor(
    readonly styles: OpenStyles,
    body: XmlElement | undefined,
  ) {
    const named = descendants(body, 'tracked-changes', 'forms').flatMap((group) =>
      descendants(group, 'changed-region', 'checkbox', 'radio', 'listbox', 'combobox', 'text', 'textarea'),
    );
    this.byId = new Map(named.map((element) => [element.attributes.id, element]));
  }

  blocks(parent: XmlElement | undefined): Block[] {
    return elements(parent).flatMap((element) => this.block(element));
  }

  block(element: XmlElement): Block[] {
    const { name } = element;
    if (name === 'p' || name === 'h') return this.paragraph(element);
    if (name === 'list') return this.list(element);
    if (name === 'table') return [this.table(element)];
    if (name === 'desc') return describedPicture(textIn(element));
    if (name === 'annotation') this.looseNotes.push(this.comment(element));
    if (name === 'frame') this.refer(element);
    return UNSEEN.test(name) || name === 'annotation' ? [] : this.blocks(element);
  }

  comment(element: XmlElement, anchor?: string): Note {
    const [author, date] = ['creator', 'date'].map((name) => textIn(child(element, name)) || undefined);
    return comment(this.apart(element), { author, date, anchor });
  }

  /** Text that is no part of the list around it. */
  private apart(element: XmlElement | undefined): string {
    const { item } = this;
    this.item = undefined;
    const text = plainText(this.blocks(element));
    this.item = item;
    return text;
  }

  /** A frame holds one thing in several forms, the best first. */
  private refer(frame: XmlElement): void {
    const first = elements(frame).find(({ name }) => /^(image|object|object-ole|plugin|table)$/.test(name));
    const [, size, unit = ''] = /^([\d.]+)(\w+)$/.exec(frame.attributes.width ?? '') ?? [];
    const href = first?.attributes.href;
    if (href)
      this.references.push({ kind: first.name, href, widthPoints: Number(size) * (POINTS[unit] ?? 0) });
  }

  private paragraph(element: XmlElement): Block[] {
    const {
      'style-name': style,
      'outline-level': level = '1',
      'is-list-header': isUnnumbered,
    } = element.attributes;
    const { item } = this;
    const settings = this.styles.of(style);
    const isOutlined = element.name === 'h' && !item && !isUnnumbered && settings['list-style-name'] !== '';
    const number = isOutlined ? this.styles.nextNumber(this.styles.outline, Number(level) - 1) : item?.number;
    if (item) item.number = '';
    const [line, drawn]: [Line, XmlElement[]] = [new Line(), []];
    this.inline(element, line, drawn, {});
    const isHeading = element.name === 'h' || style === 'Title' || settings['parent-style-name'] === 'Title';
    const role: Paragraph['role'] = isHeading ? 'heading' : item && 'item';
    return [line.finish(role, number), ...drawn.flatMap((shape) => this.block(shape))];
  }

  private inline(parent: XmlElement, line: Line, drawn: XmlElement[], around: Look): void {
    const settings = this.styles.of(parent.attributes['style-name']);
    const isStruck = (settings['text-line-through-style'] ?? 'none') !== 'none';
    const look: Look = {
      mark: around.mark ?? (settings.display === 'none' ? 'hidden' : isStruck ? 'struck out' : undefined),
      isBold: settings['font-weight'] ? settings['font-weight'] === 'bold' : around.isBold,
      font: settings['font-name'] ?? around.font,
    };
    for (const node of parent.children) {
      if (typeof node === 'string')
        line.add(node.replace(/\s/g, ' '), { ...look, isInserted: this.isInserting });
      else if (node.name in CHARACTERS) line.add(CHARACTERS[node.name] ?? '', look);
      else if (DRAWN.test(node.name)) drawn.push(node);
      else if (!UNSEEN.test(node.name) && !this.special(node, line)) this.inline(node, line, drawn, look);
    }
    if (parent.name === 'a') line.link(textIn(parent), parent.attributes.href);
  }

  /** Whether the element was one that does not simply show its text. */
  private special(element: XmlElement, line: Line): boolean {
    const { name, attributes } = element;
    if (name === 'note') {
      const kind = attributes['note-class'] === 'endnote' ? 'endnote' : 'footnote';
      const number = ++this.noteCounts[kind];
      line.add(noteSign(kind, number));
      line.notes.push({ part: `${kind} ${number}`, text: this.apart(child(element, 'note-body')) });
    } else if (name === 'annotation') line.notes.push(this.comment(element));
    else if (/^change-(start|end)$/.test(name))
      this.isInserting =
        name === 'change-start' && !!child(this.byId.get(attributes['change-id']), 'insertion');
    else if (name === 'change') {
      const deletion = child(this.byId.get(attributes['change-id']), 'deletion');
      this.byId.delete(attributes['change-id']);
      line.add(this.apart(deletion), { mark: deletedBy(textIn(child(deletion, 'change-info', 'creator'))) });
    } else if (name === 'ruby') {
      const [base, reading] = ['ruby-base', 'ruby-text'].map((part) => textIn(child(element, part)));
      line.add(base);
      line.aside(`${base}: ${reading}`);
    } else if (name === 'control') line.add(controlText(this.byId.get(attributes.control)));
    else if (name === 'fieldmark') line.add(fieldText(element));
    else return false;
    return true;
  }

  private list(element: XmlElement): Block[] {
    const {
      'style-name': style,
      id,
      'continue-list': earlier,
      'continue-numbering': goesOn,
    } = element.attributes;
    const outer = this.item;
    const resumed = earlier
      ? this.counters.get(`#${earlier}`)
      : goesOn === 'true'
        ? this.counters.get(style)
        : undefined;
    const counter = outer?.counter ?? resumed ?? { style, list: new NumberedList() };
    if (!outer) this.counters.set(style, counter).set(`#${id}`, counter);
    const level = outer ? outer.level + 1 : 0;
    const blocks = elements(element).flatMap((item) => {
      const start = item.attributes['start-value'];
      if (start) counter.list.restart(level, Number(start));
      const isNumbered = item.name === 'list-item' && elements(item).at(0)?.name !== 'list';
      this.item = { counter, level, number: isNumbered ? this.styles.nextNumber(counter, level) : '' };
      return this.blocks(item);
    });
    this.item = outer;
    return blocks;
  }

  private table(element: XmlElement): Table {
    const headers = new Set(elements(child(element, 'table-header-rows')));
    const mergedUntil: number[] = [];
    const rows = descendants(element, 'table-row').map((row, at) => {
      const cells = elements(row)
        .flatMap((cell) => {
          const repeats = Math.min(Number(cell.attributes['number-columns-repeated']) || 1, MAX_REPEATS);
          const each = {
            blocks: this.blocks(cell),
            height: Number(cell.attributes['number-rows-spanned'] ?? 1),
          };
          return Array.from({ length: repeats }, () => each);
        })
        .map(({ blocks, height }, column) => {
          if (height > 1) mergedUntil[column] = at + height;
          return { blocks, continues: height === 1 && at < mergedUntil[column] };
        });
      return { cells, isHeader: headers.has(row) };
    });
    return { rows };
  }
}

function controlText(control: XmlElement | undefined): string {
  const { label = '', ...state } = control?.attributes ?? {};
  if (control?.name === 'checkbox' || control?.name === 'radio')
    return `${state['current-state'] === 'checked' || state['current-selected'] === 'true' ? '☒' : '☐'} ${label}`;
  const chosen = elements(control, 'option').filter(
    ({ attributes }) => attributes['current-selected'] === 'true',
  );
  return state['current-value'] ?? chosen.map(({ attributes }) => attributes.label).join(', ');
}

/** A tick or a drop-down that came from a Word form. */
function fieldText(field: XmlElement): string {
  const values = (name: string): (string | undefined)[] =>
    elements(field, 'param').flatMap(({ attributes }) =>
      attributes.name === name ? [attributes.value] : [],
    );
  if (field.attributes.type?.endsWith('CHECKBOX'))
    return values('Checkbox_Checked').includes('true') ? '☒' : '☐';
  return values('Dropdown_ListEntry')[Number(values('Dropdown_Selected')[0] ?? 0)] ?? '';
}
