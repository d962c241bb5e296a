import type { Locator } from '@trails/contracts';
import type { Steps } from '../building/steps';
import { cellsOfRow } from '../entities/reading/columns';
import { spellingIn } from '../segment/lexicon';
import { recoverCells } from '../segment/row-cells';
import { BODY, CONTEXT, passageOf, ROW, type Segment, type StoredPassage, ZONES } from '../segment/segment';
import { wordOf } from '../text/tokens';
import { type Cell, Table } from './table';

const ROWS_PER_STEP = 64;
/** A row with more is a record with many fields, and no table that anyone could read. */
const MOST_COLUMNS = 500;

const inOneTable = (one: Locator, other: Locator): boolean =>
  one.sheetNumber === other.sheetNumber &&
  one.table === other.table &&
  one.page === other.page &&
  one.slide === other.slide &&
  one.heading === other.heading;

/** A long row was cut into fragments that have its place, and a title that says whose parts they are. */
const continues = (part: StoredPassage, { locator, title }: StoredPassage): boolean =>
  title !== undefined &&
  title === part.title &&
  (locator.row ?? locator.line) !== undefined &&
  locator.row === part.locator.row &&
  locator.line === part.locator.line &&
  inOneTable(locator, part.locator);

/** Exact also where a cell holds what looks like the start of another, but far slower than splitting the text. */
function cellsByTokens({ tokens, zoneStarts, lexicon }: Segment, position: number, text: string): Cell[] {
  const zone = (at: number): Int32Array =>
    tokens.subarray(zoneStarts[position * ZONES + at], zoneStarts[position * ZONES + at + 1]);
  const spellings: string[] = [];
  for (const token of [...zone(BODY), ...zone(CONTEXT)])
    spellings[wordOf(token)] ??= spellingIn(lexicon, wordOf(token));
  return recoverCells(text, zone, spellings);
}

function* readTables(segment: Segment): Steps<Table[]> {
  const { shapes } = segment;
  const tables: Table[] = [];
  const rowAt = (position: number): StoredPassage | undefined =>
    shapes[position] === ROW ? passageOf(segment, position) : undefined;
  for (let [first, last, next] = [0, 0, rowAt(0)]; first < shapes.length; first = ++last) {
    if (first % ROWS_PER_STEP === 0) yield;
    const row = next;
    next = rowAt(first + 1);
    if (!row) continue;
    let { text } = row;
    for (; next && continues(next, row); next = rowAt(++last + 1)) text += ` ${next.text}`;
    const table = tables.at(-1);
    const isOpen = table !== undefined && inOneTable(table.locator, row.locator);
    if (isOpen && table.addIfPlain(text, first, last)) continue;
    const cells = last > first ? cellsOfRow(text) : cellsByTokens(segment, first, text);
    if (cells.length > MOST_COLUMNS) continue;
    if (!isOpen || !table.admits(cells) || table.columnNames.length > MOST_COLUMNS)
      tables.push(new Table(row.locator));
    tables[tables.length - 1].add(cells, first, last);
    yield;
  }
  return tables;
}

const known = new WeakMap<Segment, Table[]>();

/** A document's tables, in its order. They are put together again from its rows, once. */
export function* tablesOf(segment: Segment): Steps<Table[]> {
  const tables = known.get(segment) ?? (segment.shapes.includes(ROW) ? yield* readTables(segment) : []);
  known.set(segment, tables);
  return tables;
}
