import { Injectable } from '@nestjs/common';
import type { ChartFields, ChartView, Page, PageQuery, SavedChart } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { type CaseScope, Refusal, toPage } from '../core';
import { type PersonLookup, readPeople } from '../directory';
import { makeOnce } from '../idempotency';
import { CaseFeed } from '../live';
import { countCharts, deleteChart, getChart, insertChart, pageOfCharts, updateChart } from './chart.store';

const MOST_CHARTS = 200;

function toSavedChart(
  { id, title, note, view, revision, savedById, savedAt }: Rows.Chart,
  personOf: PersonLookup,
): SavedChart {
  return {
    id,
    title,
    note,
    view: view as ChartView,
    revision,
    savedBy: personOf(savedById),
    savedAt: savedAt.toISOString(),
  };
}

async function describe(tx: Transaction, row: Rows.Chart): Promise<SavedChart> {
  return toSavedChart(row, await readPeople(tx, [row.savedById]));
}

/** The team's charts. Any analyst of the case may change any of them. */
@Injectable()
export class SavedChartsService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
  ) {}

  async list({ workspaceId, caseId }: CaseScope, query: PageQuery): Promise<Page<SavedChart>> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const rows = await pageOfCharts(tx, caseId, query);
      const personOf = await readPeople(
        tx,
        rows.map((row) => row.savedById),
      );
      return toPage(
        rows,
        query,
        (row) => row.id,
        (row) => toSavedChart(row, personOf),
      );
    });
  }

  async read({ workspaceId, caseId }: CaseScope, id: string): Promise<SavedChart> {
    return this.database.inWorkspace(workspaceId, async (tx) => describe(tx, await getChart(tx, caseId, id)));
  }

  async create(scope: CaseScope, fields: ChartFields): Promise<SavedChart> {
    return this.database.inCase(scope, async (tx) => {
      const [id] = await makeOnce(tx, scope, async () => {
        if ((await countCharts(tx, scope.caseId)) >= MOST_CHARTS)
          throw new Refusal(422, `A case holds at most ${MOST_CHARTS} saved charts. Delete one first.`);
        const madeId = await insertChart(tx, scope, fields);
        await this.feed.append(tx, scope, 'chart.saved', madeId);
        return [madeId];
      });
      return describe(tx, await getChart(tx, scope.caseId, id));
    });
  }

  async change(
    scope: CaseScope,
    id: string,
    { revision, ...fields }: ChartFields & { revision: number },
  ): Promise<SavedChart> {
    return this.database.inCase(scope, async (tx) => {
      const current = await describe(tx, await getChart(tx, scope.caseId, id));
      if (current.revision !== revision)
        throw new Refusal(
          409,
          `${current.savedBy.name} has saved this chart since you opened it. Save yours as a new one.`,
        );
      await this.feed.append(tx, scope, 'chart.saved', id);
      return describe(tx, await updateChart(tx, id, scope.userId, fields));
    });
  }

  async delete(scope: CaseScope, id: string): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      await getChart(tx, scope.caseId, id);
      await deleteChart(tx, id);
      await this.feed.append(tx, scope, 'chart.deleted', id);
    });
  }
}
