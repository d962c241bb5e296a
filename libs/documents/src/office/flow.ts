import type { Block, Cell, Paragraph, Table } from './blocks';
import { Line } from './line';

/** One flow of paragraphs and tables: the body, a footnote, a header. RTF and old Word files only mark where each ends. */
export class Flow {
  line = new Line();
  number = '';
  /** For each cell of the row, whether it is merged with the one above. */
  merges: boolean[] = [];
  isHeaderRow = false;
  private readonly blocks: Block[] = [];
  private table?: Table;
  private inner?: Flow;
  private cells: Cell[] = [];
  private cellBlocks: Block[] = [];
  /** Text boxes follow the paragraph that they hang on. */
  private boxes: Block[] = [];

  addBox(blocks: Block[]): void {
    this.boxes = this.boxes.concat(blocks);
  }

  /** A table inside a cell is gathered apart, and joins that cell when the next paragraph of the cell ends. */
  endInnerCell(): void {
    this.inner ??= new Flow();
    [this.inner.line, this.line] = [this.line, new Line()];
    this.inner.endCell();
  }

  endInnerRow(): void {
    this.inner?.endRow();
  }

  endParagraph(isInTable: boolean, role?: Paragraph['role']): void {
    const number = /[\p{L}\d☐☑☒]/u.test(this.number) && this.number.trim() !== 'o' ? this.number : '';
    const paragraph = this.line.finish(role ?? (this.number ? 'item' : undefined), number);
    if (this.inner) this.cellBlocks.push(...this.inner.finish());
    this.inner = undefined;
    if (!isInTable) this.endTable();
    for (const block of [paragraph, ...this.boxes]) (isInTable ? this.cellBlocks : this.blocks).push(block);
    [this.line, this.number, this.boxes] = [new Line(), '', []];
  }

  endCell(): void {
    this.endParagraph(true);
    this.cells.push({ blocks: this.cellBlocks });
    this.cellBlocks = [];
  }

  endRow(): void {
    if (!this.table) this.blocks.push((this.table = { rows: [] }));
    const cells = this.cells.map((cell, column) => ({ ...cell, continues: this.merges[column] }));
    this.table.rows.push({ cells, isHeader: this.isHeaderRow });
    this.cells = [];
  }

  finish(): Block[] {
    this.endParagraph(false);
    return this.blocks;
  }

  private endTable(): void {
    if (this.cellBlocks.length > 0) this.cells.push({ blocks: this.cellBlocks.splice(0) });
    if (this.cells.length > 0) this.endRow();
    this.table = undefined;
  }
}
