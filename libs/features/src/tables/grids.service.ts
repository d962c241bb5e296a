import { Injectable } from '@nestjs/common';
import type { Grid, GridCount, GridRows, GridView, Page, PageQuery, ValueCounts } from '@trails/contracts';
import { type CaseGraph, TextSearch } from '@trails/graph';
import { type CaseScope, pageOfList } from '../core';
import { inBatches, writeCsv } from '../exports';
import { GraphStore } from '../graphs';
import { inTurns, OffLoop } from '../off-loop';
import { SearchService } from '../search';
import { type CaseTable, describeTable, findTable, listTables } from './case-tables';
import { chooseRows, countValues } from './choose-rows';

type GridScope = CaseScope & { gridId: string };

interface Chosen extends CaseTable {
  graph: CaseGraph;
  rows: number[];
}

function rowReader({ graph, table, offset }: Chosen): (row: number) => GridRows['items'][number] {
  const { columnNames } = table;
  return (row) => {
    const { id, locator } = graph.fragment(offset + table.firsts.items[row]);
    const cells = columnNames.map((_, column) => table.cell(row, column));
    return { fragmentId: id, row: locator.row ?? locator.line ?? row + 1, cells };
  };
}

/** The sheets and tables in the evidence, as rows and columns. */
@Injectable()
export class GridsService {
  constructor(
    private readonly graphs: GraphStore,
    private readonly search: SearchService,
  ) {}

  @OffLoop()
  async list(
    scope: CaseScope,
    query: PageQuery & { documentId?: string },
  ): Promise<Page<Grid> & { total: number }> {
    const tables = await inTurns(scope, listTables(await this.graphs.current(scope), query.documentId));
    const names = await this.search.documentNames(scope);
    const { items, nextCursor } = pageOfList(tables, query);
    return { items: items.map((each) => describeTable(each, names)), nextCursor, total: tables.length };
  }

  @OffLoop()
  async read(scope: GridScope, view: GridView, query: PageQuery): Promise<GridRows> {
    const chosen = await this.choose(scope, view);
    const { items, nextCursor } = pageOfList(chosen.rows, query);
    const grid = describeTable(chosen, await this.search.documentNames(scope));
    return { grid, items: items.map(rowReader(chosen)), nextCursor, total: chosen.rows.length };
  }

  @OffLoop()
  async count(scope: GridScope, count: GridCount, query: PageQuery): Promise<ValueCounts> {
    const { table, rows } = await this.choose(scope, count);
    const counts = await inTurns(scope, countValues(table, rows, [count.column]));
    return { ...pageOfList(counts, query), total: counts.length };
  }

  @OffLoop()
  async exportRows(scope: GridScope, view: GridView): Promise<AsyncIterable<string>> {
    const chosen = await this.choose(scope, view);
    const read = rowReader(chosen);
    const lines = inBatches(chosen.rows, (each) => {
      const { cells, row, fragmentId } = read(each);
      return [...cells, row, fragmentId];
    });
    return writeCsv([...chosen.table.columnNames, 'row', 'fragment'], lines);
  }

  @OffLoop()
  async exportCounts(scope: GridScope, { column, ...choice }: GridCount): Promise<AsyncIterable<string>> {
    const { table, rows } = await this.choose(scope, choice);
    const counts = await inTurns(scope, countValues(table, rows, [column]));
    return writeCsv(
      [table.columnNames[column], 'rows'],
      inBatches(counts, ({ value, count }) => [value, count]),
    );
  }

  /** For `@OffLoop()` methods. */
  async choose(scope: GridScope, view: GridView, of?: CaseGraph): Promise<Chosen> {
    const graph = of ?? (await this.graphs.current(scope));
    const located = await inTurns(scope, findTable(graph, scope.gridId));
    const { table, offset } = located;
    const marks = new Uint8Array(graph.fragmentCount);
    for (const hit of view.q ? await this.search.find(scope, graph, new TextSearch(view.q)) : [])
      marks[hit] = 1;
    const isHit = (row: number): boolean =>
      marks.subarray(offset + table.firsts.items[row], offset + table.lasts.items[row] + 1).includes(1);
    return {
      ...located,
      graph,
      rows: await inTurns(scope, chooseRows(table, view, view.q ? isHit : undefined)),
    };
  }
}
