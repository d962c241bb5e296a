import { Injectable } from '@nestjs/common';
import type { ReportView } from '@trails/contracts';
import { Database } from '@trails/database';
import { type CaseScope, Refusal } from '../core';
import { describeReverted, FindingService } from '../exports';
import { listHypotheses } from '../hypotheses';
import { CaseMeasuresService } from '../warden';
import { MatrixService } from '../workbench';
import { answerView } from './parts/answer-view';
import type { DraftedView } from './parts/drafted';
import { matrixBlocks } from './parts/matrix-view';

/** Works out the views that a report holds, from the case as it stands. */
@Injectable()
export class ViewsService {
  constructor(
    private readonly database: Database,
    private readonly findings: FindingService,
    private readonly matrices: MatrixService,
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
        return this.matrix(scope);
    }
  }

  private async matrix(scope: CaseScope): Promise<DraftedView> {
    const matrix = await this.matrices.read(scope);
    const all = await this.database.inWorkspace(scope.workspaceId, (tx) => listHypotheses(tx, scope.caseId));
    const texts = matrix.columns.map(
      ({ hypothesisId }) => all.find(({ id }) => id === hypothesisId)?.text ?? '',
    );
    const flags: string[] = [];
    for (const [index, { runId }] of matrix.columns.entries()) {
      const sources = runId === null ? null : await this.measures.revertedSources({ ...scope, runId });
      const reverted = sources && describeReverted(sources.contributors);
      if (reverted) flags.push(`Column H${index + 1} of the matrix: ${reverted}`);
    }
    return { blocks: matrixBlocks(matrix, texts), flags };
  }
}
