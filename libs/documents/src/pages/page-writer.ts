import type { Box } from '@trails/contracts';
import type { Passage } from '@trails/graph';
import { addTable } from '../tables/add-table';
import { MAX_PASSAGE_CHARS, MIN_PASSAGE_CHARS } from '../text/split';
import type { TextBuilder } from '../text/text-builder';
import type { FigureTable } from './figures/find';
import { spellTable } from './figures/spell';
import { lineOf, union, type Line, type Rectangle, type Word } from './geometry';
import { asHeading, bodyOf, isCentred, Outline, type Body, type Heading } from './headings';
import { partsOf, type Part } from './page-parts';
import type { Note } from './paged-file';
import { paragraphsOf, type Paragraph, type PlacedText, type PlacedWord } from './paragraphs';
import type { Flow } from './read-page';
import type { Spelling } from './spelling';
import type { Table } from './tables';

const MAX_CRUMB_CHARS = 100;

export interface LaidOutPage {
  number: number;
  flows: Flow[];
  notes: Note[];
  isScan: boolean;
  /** The words of running lines, which head nothing. */
  running: Set<Word>;
}

/** Adds pages' paragraphs and tables to a document, and remembers where on its page each word stands. */
export class PageWriter {
  /** The paragraphs of the first page that has any. */
  readonly opening: Paragraph[] = [];
  private readonly placed: PlacedWord[] = [];
  /** By page, then by row. Rows are counted through all the tables of a page. */
  private readonly rowLines: Line[][][] = [];
  private readonly outline = new Outline();
  private lastPart: Part | undefined;
  /** The text since the last heading or list on this page. */
  private section: (PlacedText | Paragraph)[] = [];
  private followsHeading = false;
  private nextTitle: string | undefined;
  /** The last page that anything was written for. */
  private startedPage = 0;

  constructor(
    private readonly builder: TextBuilder,
    private readonly spelling: Spelling,
    private readonly bodySize: number,
  ) {}

  add({ number, flows, isScan, running, notes }: LaidOutPage): void {
    const bodies = flows.filter(({ isBody }) => isBody);
    const body = bodyOf(
      bodies.flatMap(({ lines }) => lines),
      isScan ? undefined : this.bodySize,
    );
    const isRunning = (lines: Line[]): boolean => lines.every(({ words }) => running.has(words[0]));
    const asides = new Set(flows.flatMap(({ lines, isBody }) => (isBody ? [] : lines)));
    const isOpening = this.opening.length === 0;
    const carried = this.lastPart;
    this.lastPart = undefined;
    const blocks = flows.flatMap((flow): (Table | FigureTable | Paragraph)[] => {
      const parts = partsOf(flow.lines, flow === bodies[0] ? carried : undefined);
      if (flow.isBody) this.lastPart = parts.findLast((part) => !Array.isArray(part) || !isRunning(part));
      return parts.flatMap<Table | FigureTable | Paragraph>((part) =>
        Array.isArray(part) ? paragraphsOf(part, this.spelling) : part,
      );
    });
    for (const block of blocks) {
      if ('rows' in block) this.addRows(number, block);
      else if ('body' in block) this.addFigures(block);
      else if (asides.has(block.lines[0])) this.section.push(block);
      else {
        if (isOpening) this.opening.push(block);
        const heading = isRunning(block.lines) ? undefined : asHeading(block, body);
        if (!heading) this.section.push(block);
        else if (block === blocks.at(-1) && this.section.length > 0)
          this.addLastHeading(number, block, heading);
        else this.addHeading(number, block, heading, body);
      }
    }
    this.endSection(number);
    for (const note of notes) this.addNote(number, note);
    if (isOpening) this.outline.leaveFirstPage();
  }

  /** For each passage, a box around its words on each line. */
  boxesOf(passages: Passage[]): Box[][] {
    const { placed } = this;
    let first = 0;
    return passages.map(({ locator: { page = 0, row, start = 0, end = 0 } }) => {
      if (row) return this.rowLines[page][row - 1].map(({ words }) => boxOf(words.map(({ shown }) => shown)));
      while (first < placed.length && placed[first].end <= start) first++;
      const byLine: Rectangle[][] = [];
      for (let at = first; at < placed.length && placed[at].start < end; at++) {
        if (at === first || placed[at].line !== placed[at - 1].line) byLine.push([]);
        byLine[byLine.length - 1].push(placed[at].word.shown);
      }
      return byLine.map(boxOf);
    });
  }

  private addFigures(table: FigureTable): void {
    const caption = table.header.length > 0 ? this.takeCaption() : undefined;
    table.caption ??= caption?.text;
    this.section.push(...spellTable(table, caption?.lines));
  }

  /** A short line that leads up to a table, such as "Sales were as follows (in millions):". */
  private takeCaption(): Paragraph | undefined {
    const last = this.section.at(-1);
    if (!last || !('lines' in last) || last.text.length > MIN_PASSAGE_CHARS || /\.$|\t/.test(last.text))
      return undefined;
    this.section.pop();
    return last;
  }

  /** A note has its own author and date, so it is never joined to the page's text. */
  private addNote(page: number, { text, author, date, shown }: Note): void {
    const word = { ...shown, text, shown, style: 0 };
    const start = this.builder.record({ text, locator: { page }, source: author, date }, MAX_PASSAGE_CHARS);
    this.placed.push({ start, end: start + text.length, word, line: lineOf([word]) });
  }

  private addRows(page: number, { columns, rows }: Table): void {
    this.endSection(page);
    this.followsHeading = false;
    const known = (this.rowLines[page] ??= []);
    const numbered = rows.map(({ cells, lines }) => ({ cells, place: { page, row: known.push(lines) } }));
    addTable(
      this.builder,
      numbered,
      columns.map(({ name }) => name),
    );
  }

  private addHeading(page: number, paragraph: Paragraph, heading: Heading, body: Body): void {
    // A page's header, or a line between the centred lines of a cover, is too little to stand alone.
    const isCrumb = (each: PlacedText | Paragraph): boolean =>
      'lines' in each &&
      !/[.!?]$/.test(each.text) &&
      (this.startedPage !== page || isCentred(each.lines, body));
    const length = this.section.reduce((sum, { text }) => sum + text.length, 0);
    const crumbs = length < MAX_CRUMB_CHARS && this.section.every(isCrumb) ? this.section.splice(0) : [];
    this.endSection(page);
    const title = this.outline.enter(heading, page, this.followsHeading);
    for (const each of [...crumbs, paragraph])
      this.place(each, this.builder.heading(each.text, { page }, title));
    this.followsHeading = true;
    this.nextTitle = undefined;
  }

  /** A heading that ends a page stays with the text before it, and is the title of what the next page opens with. */
  private addLastHeading(page: number, paragraph: Paragraph, heading: Heading): void {
    this.section.push(paragraph);
    this.endSection(page);
    this.nextTitle = this.outline.enter(heading, page, false);
  }

  /** Short paragraphs go with the text after them. Those that have none after them go with the text before. */
  private endSection(page: number): void {
    const { section } = this;
    this.startedPage = page;
    let tail = section.length;
    for (let length = 0; tail > 1 && (length += section[tail - 1].text.length) < MIN_PASSAGE_CHARS;) tail--;
    section.forEach((each, at) => {
      if (at >= tail) this.place(each, this.builder.attach(each.text));
      else if (this.nextTitle) this.place(each, this.builder.heading(each.text, { page }, this.nextTitle));
      else this.place(each, this.builder.prose(each.text, { page }));
      this.nextTitle = undefined;
    });
    if (section.length > 0) this.followsHeading = false;
    this.section = [];
  }

  private place({ words }: PlacedText, offset: number): void {
    for (const word of words) {
      word.start += offset;
      word.end += offset;
      this.placed.push(word);
    }
  }
}

function boxOf(rectangles: Rectangle[]): Box {
  const { left, top, right, bottom } = union(rectangles);
  return [left, top, right - left, bottom - top].map((value) => Math.round(value * 10_000) / 10_000);
}
