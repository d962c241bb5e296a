import { Injectable } from '@nestjs/common';
import { type Matrix, MATRIX_COLUMNS, type RunResult } from '@trails/contracts';
import { Database, type Tenant } from '@trails/database';
import type { Manifest } from '@trails/swarm';
import { listHypotheses } from '../cases/hypotheses.service';
import { citeFragments } from '../evidence/fragment-rows';
import type { CaseScope } from '../platform/scope';
import { type Column, fillMatrix } from './matrix';

async function readColumn(
  { db }: Tenant,
  caseId: string,
  hypothesisId: string,
): Promise<Column & Matrix['columns'][0]> {
  const run = await db.run.findFirst({
    where: { caseId, hypothesisId, status: 'finished', archived: false, parentRunId: null },
    select: { id: true, result: true, manifest: true },
    orderBy: { id: 'desc' },
  });
  const stances = (run?.manifest as Manifest | null | undefined)?.judgements?.stances ?? [];
  return {
    hypothesisId,
    runId: run?.id ?? null,
    result: (run?.result ?? null) as RunResult | null,
    stances: new Map(stances.map(([fragmentId, stance]) => [fragmentId, stance])),
    marks: new Map(),
  };
}

@Injectable()
export class MatrixService {
  constructor(private readonly database: Database) {}

  async read({ workspaceId, caseId }: CaseScope, chosenIds?: string[]): Promise<Matrix> {
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const hypotheses = (await listHypotheses(tenant, caseId)).filter(
        ({ id }) => chosenIds?.includes(id) ?? true,
      );
      const columns = [];
      for (const { id } of hypotheses.slice(0, MATRIX_COLUMNS))
        columns.push(await readColumn(tenant, caseId, id));
      const rows = fillMatrix(columns);
      const cited = await citeFragments(
        tenant,
        caseId,
        rows.map(({ fragmentId }) => fragmentId),
      );
      const fragments = new Map(cited.map((fragment) => [fragment.id, fragment]));
      return {
        columns: columns.map(({ hypothesisId, runId }) => ({ hypothesisId, runId })),
        rows: rows.flatMap(({ fragmentId, ...row }) => {
          const fragment = fragments.get(fragmentId);
          return fragment ? { fragment, ...row } : [];
        }),
      };
    });
  }
}
