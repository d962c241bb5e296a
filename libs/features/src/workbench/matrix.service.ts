import { Injectable } from '@nestjs/common';
import {
  type CaseMark,
  isStanceChecked,
  type Matrix,
  MATRIX_COLUMNS,
  type RunResult,
} from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import type { Manifest } from '@trails/swarm';
import { listHypotheses } from '../cases/hypotheses.service';
import { MarksService } from '../commons/marks.service';
import { citeFragments } from '../evidence/fragment-rows';
import { readFollower } from '../evidence/rereading/moves';
import type { CaseScope } from '../platform/scope';
import { type Column, fillMatrix } from './matrix';

async function readColumn(
  { db }: Tenant,
  caseId: string,
  hypothesisId: string,
  allMarks: CaseMark[],
): Promise<Column & Matrix['columns'][0]> {
  const run = await db.run.findFirst({
    where: { caseId, hypothesisId, status: 'finished', archived: false, parentRunId: null },
    select: { id: true, result: true, manifest: true },
    orderBy: { id: 'desc' },
  });
  const result = (run?.result ?? null) as RunResult | null;
  const judged = (run?.manifest as Manifest | null | undefined)?.judgements?.stances ?? [];
  const stances: Column['stances'] = new Map(judged.map(([fragmentId, stance]) => [fragmentId, stance]));
  for (const id of result?.answer?.sides?.for ?? []) stances.set(id, 'supports');
  for (const id of result?.answer?.sides?.against ?? []) stances.set(id, 'contradicts');
  const marks: Column['marks'] = new Map();
  for (const { targetId, label, author } of allMarks.filter(
    (mark) => mark.hypothesisId === hypothesisId && mark.target === 'fragment',
  )) {
    marks.set(targetId, [...(marks.get(targetId) ?? []), { kind: label, person: author }]);
  }
  return {
    hypothesisId,
    runId: run?.id ?? null,
    isStanceChecked: result !== null && isStanceChecked(result),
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

  async read({ workspaceId, caseId }: CaseScope, chosenIds?: string[]): Promise<Matrix> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const hypotheses = (await listHypotheses(tenant, caseId)).filter(
        ({ id }) => chosenIds?.includes(id) ?? true,
      );
      const marks = await this.marks.current(tenant, caseId);
      const columns = [];
      for (const { id } of hypotheses.slice(0, MATRIX_COLUMNS))
        columns.push(await readColumn(tenant, caseId, id, marks));
      // A run from before a new reading shares its rows with the runs and marks from after it.
      const ids = fillMatrix(columns).map(({ fragmentId }) => fragmentId);
      const rows = fillMatrix(columns, await readFollower(tenant, caseId, ids));
      const cited = await citeFragments(
        tenant,
        caseId,
        rows.map(({ fragmentId }) => fragmentId),
      );
      const fragments = new Map(cited.map((fragment) => [fragment.id, fragment]));
      return {
        columns: columns.map(({ hypothesisId, runId, isStanceChecked }) => ({
          hypothesisId,
          runId,
          isStanceChecked,
        })),
        rows: rows.flatMap(({ fragmentId, ...row }) => {
          const fragment = fragments.get(fragmentId);
          return fragment && !fragment.erased && !fragment.withdrawn ? { fragment, ...row } : [];
        }),
      };
    });
  }
}
