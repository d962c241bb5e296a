import { Injectable } from '@nestjs/common';
import {
  type CitedFragment,
  describePlace,
  eachPage,
  offeredCorridors,
  type Page,
  type PageQuery,
  type Run,
  type RunDetail,
  type TableName,
} from '@trails/contracts';
import { Database } from '@trails/database';
import type { CaseScope } from '../core';
import { DocumentsService, readDocumentNames } from '../documents';
import { GraphStore } from '../graphs';
import { OffLoop } from '../off-loop';
import { RunsService } from '../runs';
import { type Cell, writeCsv } from './csv';
import { fragmentBatches, linkBatches } from './graph-batches';
import { writeGraphml } from './graphml';

const PAGE_SIZE = 500;
export const FRAGMENT_COLUMNS = [
  'fragment',
  'document',
  'place',
  'date',
  'source',
  'reliability',
  'title',
  'text',
];

export function fragmentCells(fragment: CitedFragment): Cell[] {
  const { id, documentName, locator, date, source, reliability, title, text } = fragment;
  return [id, documentName, describePlace(locator), date, source, reliability, title, text];
}

function corridorRows({ id, request, result, fragments }: RunDetail): Cell[][] {
  const byId = new Map(fragments.map((fragment) => [fragment.id, fragmentCells(fragment)]));
  return offeredCorridors(result).flatMap(({ steps, support }, rank) =>
    steps.map(({ fragmentId, link, score, stance }, index) => [
      ...[id, request.question, rank + 1, support, index + 1, link?.reason, score, stance],
      ...(byId.get(fragmentId) ?? FRAGMENT_COLUMNS.map((_, column) => (column === 0 ? fragmentId : null))),
    ]),
  );
}

async function* rowsOf<Item>(
  batches: AsyncIterable<Item[]>,
  cells: (item: Item) => Cell[],
): AsyncGenerator<Cell[][]> {
  for await (const items of batches) yield items.map(cells);
}

/** A case as files for other tools, written a piece at a time. */
@Injectable()
export class TablesService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly documents: DocumentsService,
    private readonly runs: RunsService,
  ) {}

  @OffLoop()
  async graphml(scope: CaseScope): Promise<AsyncIterable<string>> {
    return writeGraphml(await this.graphs.current(scope), await this.documentNames(scope));
  }

  @OffLoop()
  async csv(scope: CaseScope, table: TableName): Promise<AsyncIterable<string>> {
    switch (table) {
      case 'fragments': {
        const [graph, names] = [await this.graphs.current(scope), await this.documentNames(scope)];
        const rows = rowsOf(fragmentBatches(graph), (fragment) =>
          fragmentCells({ ...fragment, documentName: names.get(fragment.documentId) ?? '' }),
        );
        return writeCsv(FRAGMENT_COLUMNS, rows);
      }
      case 'links': {
        const columns = ['from', 'to', 'type', 'strength', 'reason'] as const;
        const links = linkBatches(await this.graphs.current(scope));
        return writeCsv(
          [...columns],
          rowsOf(links, (link) => columns.map((column) => link[column])),
        );
      }
      case 'documents': {
        const documents = eachPage((query) => this.documents.list(scope, query), PAGE_SIZE);
        return writeCsv(
          ['document', 'names', 'bytes', 'status', 'reason', 'fragments', 'uploaded'],
          rowsOf(documents, (row) => [
            row.id,
            row.names.join('\n'),
            row.sizeBytes,
            row.status,
            row.failureReason,
            row.fragmentCount,
            row.createdAt,
          ]),
        );
      }
      case 'corridors': {
        const columns = ['run', 'question', 'corridor', 'support', 'step', 'link', 'score', 'stance'];
        return writeCsv([...columns, ...FRAGMENT_COLUMNS], this.corridorBatches(scope));
      }
    }
  }

  private async *corridorBatches(scope: CaseScope): AsyncGenerator<Cell[][]> {
    const read = (query: PageQuery): Promise<Page<Run>> =>
      this.runs.list(scope, { ...query, archived: 'false' });
    for await (const runs of eachPage(read, PAGE_SIZE)) {
      for (const { id } of runs) yield corridorRows(await this.runs.read({ ...scope, runId: id }));
    }
  }

  private async documentNames({ workspaceId, caseId }: CaseScope): Promise<Map<string, string>> {
    const named = await this.database.inWorkspace(workspaceId, (tx) => readDocumentNames(tx, caseId));
    return new Map(Array.from(named, ([id, names]) => [id, names[0]]));
  }
}
