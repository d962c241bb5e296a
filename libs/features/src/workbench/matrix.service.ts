import { Injectable } from '@nestjs/common';
import {
  type CaseMark,
  type Hypothesis,
  isStanceChecked,
  type Matrix,
  MATRIX_COLUMNS,
} from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { MarksService } from '../commons';
import type { CaseScope } from '../core';
import { citeFragments, readFollower } from '../documents';
import { listActiveHypotheses, readRewordings } from '../hypotheses';
import { OffLoop } from '../off-loop';
import { getRun, listFinishedRuns } from '../runs';
import { chooseColumnRun } from './column-run';
import { type Column, fillMatrix } from './matrix';

async function readColumn(
  tx: Transaction,
  caseId: string,
  { id: hypothesisId, text }: Hypothesis,
  allMarks: CaseMark[],
): Promise<Column & { head: Matrix['columns'][0] }> {
  const runs = await listFinishedRuns(tx, caseId, hypothesisId);
  const chosen = chooseColumnRun(text, runs, await readRewordings(tx, caseId));
  const { runId, runWording } = chosen;
  const run =
    runId && runWording !== 'outdated'
      ? await getRun(tx, { caseId, runId }, 'manifest', 'result')
      : undefined;
  const result = run?.result ?? null;
  const judged = run?.manifest?.judgements?.stances ?? [];
  const stances: Column['stances'] = new Map(judged.map(([fragmentId, stance]) => [fragmentId, stance]));
  for (const id of result?.answer?.sides?.for ?? []) stances.set(id, 'supports');
  for (const id of result?.answer?.sides?.against ?? []) stances.set(id, 'contradicts');
  const marks: Column['marks'] = new Map();
  const own = allMarks.filter((mark) => mark.hypothesisId === hypothesisId && mark.target === 'fragment');
  for (const { targetId, label, author, outdated } of own) {
    marks.set(targetId, [...(marks.get(targetId) ?? []), { kind: label, person: author, outdated }]);
  }
  return {
    head: {
      hypothesisId,
      ...chosen,
      outdatedMarks: own.filter(({ outdated }) => outdated).length,
      isStanceChecked: result !== null && isStanceChecked(result),
    },
    result,
    stances,
    marks,
  };
}

@Injectable()
export class MatrixService {
  constructor(
    private readonly database: Database,
    private readonly marks: MarksService,
  ) {}

  @OffLoop()
  async read({ workspaceId, caseId }: CaseScope, chosenIds?: string[]): Promise<Matrix> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const hypotheses = (await listActiveHypotheses(tx, caseId)).filter(
        ({ id }) => chosenIds?.includes(id) ?? true,
      );
      const marks = await this.marks.current(tx, caseId);
      const columns = [];
      for (const hypothesis of hypotheses.slice(0, MATRIX_COLUMNS))
        columns.push(await readColumn(tx, caseId, hypothesis, marks));
      // A run from before a new reading shares its rows with the runs and marks from after it.
      const ids = fillMatrix(columns).map(({ fragmentId }) => fragmentId);
      const rows = fillMatrix(columns, await readFollower(tx, caseId, ids));
      const cited = await citeFragments(
        tx,
        caseId,
        rows.map(({ fragmentId }) => fragmentId),
      );
      const fragments = new Map(cited.map((fragment) => [fragment.id, fragment]));
      return {
        columns: columns.map(({ head }) => head),
        rows: rows.flatMap(({ fragmentId, ...row }) => {
          const fragment = fragments.get(fragmentId);
          return fragment && !fragment.erased && !fragment.withdrawn ? { fragment, ...row } : [];
        }),
      };
    });
  }
}
