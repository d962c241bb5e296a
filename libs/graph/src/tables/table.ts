import type { Locator } from '@trails/contracts';
import { IntList } from '../int-list';
import { BETWEEN_CELLS } from '../segment/row-cells';

export type Cell = [column: string, value: string];

interface TableColumn {
  /** Empty where the table has no header for it. */
  name: string;
  /** What stands before its value in a row's text. */
  lead: string;
  /** It stays when the columns are put in another order. */
  id: number;
}

/** The rows of one table of a document. It keeps each row's text, and where each cell stands in it. */
export class Table {
  /** By row: the position in its document of its first fragment, and of its last. */
  readonly firsts = new IntList();
  readonly lasts = new IntList();
  private readonly columns: TableColumn[] = [];
  private readonly texts: string[] = [];
  /** For each filled cell: its column's id, its start and its end. */
  private readonly cells = new IntList();
  private readonly rowStarts = new IntList();

  constructor(readonly locator: Locator) {
    this.rowStarts.push(0);
  }

  get rowCount(): number {
    return this.texts.length;
  }

  get columnNames(): string[] {
    return this.columns.map(({ name }, at) => name || `Column ${at + 1}`);
  }

  cell(row: number, column: number): string {
    const [{ items }, { id }, end] = [this.cells, this.columns[column], this.rowStarts.items[row + 1]];
    for (let at = this.rowStarts.items[row]; at < end; at += 3)
      if (items[at] === id) return this.texts[row].slice(items[at + 1], items[at + 2]);
    return '';
  }

  /** Adds a row whose text can only be read one way with the columns so far. False for any other. */
  addIfPlain(text: string, first: number, last: number): boolean {
    const { columns } = this;
    const found: number[] = [];
    for (let [start, next] = [0, 0]; start < text.length;) {
      const separator = text.indexOf(BETWEEN_CELLS, start);
      const end = separator < 0 ? text.length : separator;
      let column = next;
      while (column < columns.length && !text.startsWith(columns[column].lead, start)) column++;
      const lead = columns.at(column)?.lead;
      if (!lead && text.slice(start, end).includes(': ')) return false;
      if (lead !== undefined) {
        found.push(columns[column].id, start + lead.length, end);
        next = column + 1;
      } else if (found.length > 0 && columns.every(({ name }) => name)) found[found.length - 1] = end;
      else return false;
      start = end + BETWEEN_CELLS.length;
    }
    this.addRow(text, found, first, last);
    return true;
  }

  /** Whether a row with these cells is of this table, and not the first of the next one on its sheet. */
  admits(cells: Cell[]): boolean {
    const known = new Set(this.columns.map(({ name }) => name));
    const named = cells.filter(([name]) => name);
    const unnamedCount = this.columns.filter(({ name }) => !name).length;
    if (named.length === 0) return cells.length <= unnamedCount || unnamedCount === this.columns.length;
    return 2 * named.filter(([name]) => known.has(name)).length >= Math.min(named.length, known.size);
  }

  /** A row holds only its filled cells, so the columns and their order are learned as the rows come. */
  add(cells: Cell[], first: number, last: number): void {
    const places: number[] = [];
    for (const [name] of cells) {
      let place = this.columns.findIndex((column, at) => column.name === name && !places.includes(at));
      if (place < 0) {
        place = Math.max(-1, ...places) + 1;
        this.columns.splice(place, 0, { name, lead: name && `${name}: `, id: this.columns.length });
      }
      places.push(place);
    }
    const own = places.map((place) => this.columns[place]);
    places.sort((left, right) => left - right).forEach((place, at) => (this.columns[place] = own[at]));
    let text = '';
    const found = cells.flatMap(([, value], at) => [own[at].id, text.length, (text += value).length]);
    this.addRow(text, found, first, last);
  }

  private addRow(text: string, cells: number[], first: number, last: number): void {
    this.texts.push(text);
    for (const each of cells) this.cells.push(each);
    this.rowStarts.push(this.cells.length);
    this.firsts.push(first);
    this.lasts.push(last);
  }
}
