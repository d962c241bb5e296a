import { Injectable } from '@nestjs/common';
import type { RunCommons } from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { ONE } from '@trails/graph';
import { holdingsOf, type Kind, type LedgerState } from '@trails/ledger';
import { readPeople } from '../directory';
import { listHypotheses } from '../hypotheses';
import { Ledger } from '../ledger';
import { OffLoop } from '../off-loop';
import { getRun, type RunScope } from '../runs';
import { findColdRuns, findTwinIds } from './cold-run.store';
import { findMarks } from './mark.store';
import { toShares } from './people';
import { describePushedOut } from './pushed-out';
import { findRunReading, type InfluenceRow } from './run-reading.store';

const SOURCES_SHOWN = 20;

/** Says whose trails a run stood on, and what became of its own. */
@Injectable()
export class RunCommonsService {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
  ) {}

  @OffLoop()
  async read(scope: RunScope): Promise<RunCommons> {
    const { workspaceId, caseId, runId } = scope;
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const run = await getRun(tx, scope);
      const reading = await findRunReading(tx, runId);
      const influences = reading?.influences ?? [];
      const twinId = (await findTwinIds(tx, [runId])).values().next().value;
      const state = await this.ledger.read(tx, caseId);
      const read = influences.flatMap(
        ({ contributionId }) => state?.contribution(contributionId)?.contribution ?? [],
      );
      return {
        state: reading?.state ?? null,
        commonsVersion: reading?.commonsVersion ?? null,
        contribution: (twinId ? state?.contribution(twinId)?.status : null) ?? null,
        contributors: await toShares(
          tx,
          holdingsOf(influences.map((row) => ({ ...row, kind: row.kind as Kind }))),
        ),
        sources: await describeSources(tx, caseId, influences, state),
        pushedOut: await describePushedOut(tx, run, read),
      };
    });
  }
}

async function describeSources(
  tx: Transaction,
  caseId: string,
  influences: InfluenceRow[],
  state: LedgerState | null,
): Promise<RunCommons['sources']> {
  const total = influences.reduce((sum, { amount }) => sum + amount, 0);
  const shown = influences.slice(0, SOURCES_SHOWN);
  const ids = shown.map(({ contributionId }) => contributionId);
  const person = await readPeople(
    tx,
    shown.map(({ contributorId }) => contributorId),
  );
  const marks = await findMarks(tx, caseId, ids);
  const hypotheses = await listHypotheses(
    tx,
    caseId,
    marks.map(({ hypothesisId }) => hypothesisId),
  );
  const origins = [
    ...(await findColdRuns(tx, caseId, ids)).map(({ id, runId, manifest }) => ({
      id,
      runId,
      question: manifest?.question,
    })),
    ...marks.map(({ id, hypothesisId }) => ({
      id,
      runId: null,
      question: hypotheses.find((each) => each.id === hypothesisId)?.text,
    })),
  ];
  return shown.map(({ contributionId, contributorId, kind, likeness, amount }) => {
    const origin = origins.find(({ id }) => id === contributionId);
    const contribution = state?.contribution(contributionId)?.contribution;
    const mark = contribution?.kind === 'mark' ? contribution : undefined;
    return {
      contributionId,
      contributor: person(contributorId),
      kind: kind as Kind,
      label: mark?.label ?? mark?.beside ?? null,
      targetId: mark?.targetId ?? null,
      runId: origin?.runId ?? null,
      question: origin?.question ?? null,
      likeness: likeness / ONE,
      share: amount / total,
    };
  });
}
