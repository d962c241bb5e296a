import { Injectable } from '@nestjs/common';
import type { ReportView } from '@trails/contracts';
import { Database } from '@trails/database';
import { ChartService } from '../charts';
import { ChronologyService, listEventNotes } from '../chronology';
import { type CaseScope, Refusal } from '../core';
import { describeReverted, FindingService } from '../exports';
import { listHypotheses } from '../hypotheses';
import { CaseMeasuresService } from '../warden';
import { MatrixService } from '../workbench';
import { answerView } from './parts/answer-view';
import { chartView } from './parts/chart-view';
import { chronologyView } from './parts/chronology-view';
import type { DraftedView } from './parts/drafted';
import { matrixBlocks } from './parts/matrix-view';

/** Works out the views that a report holds, from the case as it stands. */
@Injectable()
export class ViewsService {
  constructor(
    private readonly database: Database,
    private readonly findings: FindingService,
    private readonly matrices: MatrixService,
    private readonly charts: ChartService,
    private readonly chronologies: ChronologyService,
    private readonly measures: CaseMeasuresService,
  ) {}

  /** A view whose subject is gone is flagged, and the rest of the report stands. */
  async draft(scope: CaseScope, view: ReportView): Promise<DraftedView> {
    try {
      return await this.draftOrRefuse(scope, view);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status >= 500 || error.status === 429) throw error;
      return { blocks: [], flags: [`The ${view.type} that stood here cannot be shown. ${error.message}`] };
    }
  }

  private async draftOrRefuse(scope: CaseScope, view: ReportView): Promise<DraftedView> {
    switch (view.type) {
      case 'answer':
        return answerView(await this.findings.gather({ ...scope, runId: view.attrs.runId }, view.attrs.rank));
      case 'matrix':
        return this.matrix(scope, view.attrs);
      case 'chronology':
        return this.chronology(scope);
      case 'chart':
        return chartView(await this.charts.picture(scope, view.attrs.chartId));
    }
  }

  private async chronology(scope: CaseScope): Promise<DraftedView> {
    const notes = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      listEventNotes(tx, scope.caseId),
    );
    const pinned = notes.filter(({ isPinned, isDismissed }) => isPinned && !isDismissed);
    return chronologyView(await this.chronologies.readPinned(scope), pinned.length);
  }

  private async matrix(
    scope: CaseScope,
    { hypothesisIds, rows }: { hypothesisIds: string[]; rows: number },
  ): Promise<DraftedView> {
    const matrix = await this.matrices.read(scope, hypothesisIds);
    const all = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      listHypotheses(tx, scope.caseId, hypothesisIds),
    );
    const texts = matrix.columns.map(
      ({ hypothesisId }) => all.find(({ id }) => id === hypothesisId)?.text ?? '',
    );
    const flags = all
      .filter(({ id }) => !matrix.columns.some(({ hypothesisId }) => hypothesisId === id))
      .map(({ text }) => `The matrix has lost its column for “${text}”, which has been archived.`);
    for (const [index, { runId }] of matrix.columns.entries()) {
      const sources = runId === null ? null : await this.measures.revertedSources({ ...scope, runId });
      const reverted = sources && describeReverted(sources.contributors);
      if (reverted) flags.push(`Column H${index + 1} of the matrix: ${reverted}`);
    }
    return { blocks: matrixBlocks(matrix, texts, rows), flags };
  }
}
