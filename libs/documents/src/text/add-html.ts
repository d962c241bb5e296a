import { DomUtils, ElementType } from 'htmlparser2';
import { addTable, holdsData, type Row } from '../tables/add-table';
import { clean } from './clean';
import { parseHtml, type HtmlDocument } from './parse-html';
import type { TextBuilder } from './text-builder';

type HtmlNode = HtmlDocument['children'][number];
export type HtmlElement = ReturnType<typeof DomUtils.findAll>[number];

function tags(names: string): Set<string> {
  return new Set(names.split(' '));
}

const UNSEEN = tags('title script style template noscript svg nav select button ix:header');
const BLOCKS = tags(
  'p div section article main aside header footer blockquote ul ol dl figure figcaption form address hr ' +
    'table caption tr td th details summary center',
);
const LINES = tags('br li dt dd');
const MAX_COLUMN_SPAN = 100;

/** Adds the text that a browser would show. No script runs and nothing is fetched. */
export function addHtml(builder: TextBuilder, html: string | HtmlDocument): void {
  const flow = new Flow(builder);
  flow.visitAll((typeof html === 'string' ? parseHtml(html) : html).children);
  builder.prose(flow.take());
}

function isElement(node: HtmlNode): node is HtmlElement {
  return ElementType.isTag(node);
}

/** Gathers running text. With no builder it only gathers, as inside a cell or a heading. */
class Flow {
  private pending = '';

  constructor(private readonly builder?: TextBuilder) {}

  visitAll(nodes: HtmlNode[]): void {
    for (const node of nodes) {
      if (node.type === ElementType.Text) this.pending += node.data.replace(/\s+/g, ' ');
      else if (isElement(node) && !UNSEEN.has(node.name)) this.visit(node);
    }
  }

  take(): string {
    const text = clean(this.pending)
      .replace(/ +/g, ' ')
      .replace(/ ?\n ?/g, '\n');
    this.pending = '';
    return text.replace(/\n{3,}/g, '\n\n').trim();
  }

  private visit(element: HtmlElement): void {
    const { builder } = this;
    const isHeading = /^h[1-6]$/.test(element.name);
    const rows = builder && element.name === 'table' ? dataRows(element) : undefined;
    if (builder && (rows || isHeading || element.name === 'pre')) {
      builder.prose(this.take());
      if (rows) addHtmlTable(builder, element, rows);
      else if (isHeading) builder.heading(textOf(element));
      else builder.prose(clean(DomUtils.textContent(element)).trim());
      return;
    }
    const gap = isHeading || BLOCKS.has(element.name) ? '\n\n' : '';
    this.pending += LINES.has(element.name) ? '\n' : gap;
    this.visitAll(element.children);
    this.pending += gap;
  }
}

export function textOf(element: HtmlElement): string {
  const flow = new Flow();
  flow.visitAll(element.children);
  return flow.take();
}

function childrenNamed(parent: HtmlElement, pattern: RegExp): HtmlElement[] {
  return parent.children.filter(isElement).filter((child) => pattern.test(child.name));
}

function addHtmlTable(builder: TextBuilder, table: HtmlElement, rows: Row[]): void {
  for (const caption of childrenNamed(table, /^caption$/)) builder.prose(textOf(caption));
  addTable(builder, rows);
}

/** The rows of a table of data; nothing for a table that only lays out a page. */
function dataRows(table: HtmlElement): Row[] | undefined {
  if (DomUtils.existsOne((inner) => inner.name === 'table', table.children)) return undefined;
  const lines = childrenNamed(table, /^(thead|tbody|tfoot|tr)$/).flatMap((part) =>
    part.name === 'tr' ? [part] : childrenNamed(part, /^tr$/),
  );
  const rows = layOut(lines);
  return holdsData(rows) ? rows : undefined;
}

/** A cell that spans rows is repeated in each, so that every row can be read by itself. */
function layOut(lines: HtmlElement[]): Row[] {
  const grid: string[][] = lines.map(() => []);
  const stressed: boolean[][] = lines.map(() => []);
  lines.forEach((line, row) => {
    let column = 0;
    for (const cell of childrenNamed(line, /^t[dh]$/)) {
      while (grid[row][column] !== undefined) column++;
      const text = textOf(cell);
      const bold = DomUtils.findOne(({ name }) => name === 'b' || name === 'strong', cell.children);
      stressed[row][column] = cell.name === 'th' || (bold !== null && textOf(bold) === text);
      const width = Math.min(Math.max(1, Number(cell.attribs.colspan) || 1), MAX_COLUMN_SPAN);
      const height = Math.max(1, Number(cell.attribs.rowspan) || 1);
      grid.slice(row, row + height).forEach((cells, below) => {
        const repeats = below === 0 || row > 0;
        for (let step = 0; step < width; step++) cells[column + step] = step === 0 && repeats ? text : '';
      });
    }
  });
  return grid.map((cells, row) => ({
    cells: Array.from(cells, (cell) => cell ?? ''),
    stressed: stressed[row],
    place: { row: row + 1 },
  }));
}
