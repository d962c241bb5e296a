import type { Grid } from '@trails/contracts';
import { type CaseGraph, type DocumentNames, type Table, tablesOf } from '@trails/graph';
import { found } from '../core';
import type { Work } from '../off-loop';

/** A table, and where it lies in one graph. */
export interface CaseTable {
  id: string;
  documentId: string;
  table: Table;
  /** The number of its document's first fragment. */
  offset: number;
}

/** Of one document, or of all. The longest first. */
export function* listTables({ fragments }: CaseGraph, onlyDocumentId?: string): Work<CaseTable[]> {
  const tables: CaseTable[] = [];
  for (const [at, segment] of fragments.segments.entries()) {
    const { documentId } = segment;
    if (documentId !== (onlyDocumentId ?? documentId)) continue;
    for (const [number, table] of (yield* tablesOf(segment)).entries())
      tables.push({ id: `${documentId}-t${number + 1}`, documentId, table, offset: fragments.firsts[at] });
    yield;
  }
  return tables.sort((left, right) => right.table.rowCount - left.table.rowCount);
}

export function* findTable(graph: CaseGraph, gridId: string): Work<CaseTable> {
  const tables = yield* listTables(graph, gridId.split('-')[0]);
  return found(
    tables.find(({ id }) => id === gridId),
    'table',
  );
}

export function describeTable({ id, documentId, table }: CaseTable, names: DocumentNames): Grid {
  const { sheet, sheetNumber, page, slide, heading, table: number } = table.locator;
  return {
    id,
    documentId,
    documentName: names.get(documentId)?.[0] ?? '',
    locator: { sheet, sheetNumber, page, slide, heading, table: number },
    rowCount: table.rowCount,
    columns: table.columnNames,
  };
}
