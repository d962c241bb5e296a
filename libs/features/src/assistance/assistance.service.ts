import { Injectable } from '@nestjs/common';
import {
  type Bill,
  type Estimate,
  type FragmentJudgement,
  offeredCorridors,
  type RunNarrative,
  type RunRequest,
  type RunResult,
  type StartRun,
} from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { type CaseGraph, documentIdsOf } from '@trails/graph';
import {
  estimateFramings,
  estimateNarrative,
  largestAnalysis,
  largestJudging,
  listJudgements,
  type Llm,
  LlmScorer,
  ModelError,
  narrate,
  proposeFramings,
} from '@trails/models';
import { RunRequestError } from '@trails/swarm';
import { type CaseScope, found, Refusal } from '../core';
import { GraphStore } from '../graphs';
import { askedBy, chooseHypothesis, findHypothesis } from '../hypotheses';
import { CaseFeed } from '../live';
import {
  chooseScoring,
  findNarrative,
  findScoreSet,
  insertNarrative,
  LlmAccess,
  NOT_USABLE,
  readSettings,
  requireUnerased,
} from '../models';
import { OffLoop } from '../off-loop';
import { getRun, type RunScope } from '../runs';

/** What analysts ask of a model directly, and what one has said about a run. */
@Injectable()
export class AssistanceService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly llms: LlmAccess,
    private readonly feed: CaseFeed,
  ) {}

  @OffLoop()
  async estimate(scope: CaseScope, choices: StartRun): Promise<Estimate> {
    const request = await this.database.inWorkspace(scope.workspaceId, async (tx) =>
      (await chooseScoring(tx, choices.scorer))?.tier === 'llm' ? requestOf(tx, scope, choices) : null,
    );
    if (!request) return { model: null, fragments: 0, costUsd: 0 };
    return this.withLlm(scope, async (llm) =>
      new LlmScorer(llm).estimate(await this.graphs.current(scope), request),
    );
  }

  estimateFramings(scope: CaseScope, question: string): Promise<Bill> {
    return this.withLlm(scope, async (llm) => ({
      model: llm.profile.name,
      ...(await estimateFramings(llm, question)),
    }));
  }

  /** No page has been fetched yet, so each is taken to be long. Research ends in a run with the default scorer. */
  async estimateResearch(scope: CaseScope, pageCount: number): Promise<Bill> {
    const { defaultTier } = await this.database.inWorkspace(scope.workspaceId, readSettings);
    const tasks = [...largestAnalysis(pageCount), ...(defaultTier === 'llm' ? largestJudging() : [])];
    return this.withLlm(scope, (llm) => Promise.resolve({ model: llm.profile.name, ...llm.estimate(tasks) }));
  }

  suggestFramings(scope: CaseScope, question: string): Promise<Bill & { framings: string[] }> {
    return this.withLlm(scope, async (llm) => ({
      framings: await proposeFramings(llm, question),
      ...billOf(llm),
    }));
  }

  judgements(scope: RunScope): Promise<FragmentJudgement[]> {
    return this.database.inWorkspace(scope.workspaceId, async (tx) => {
      const { id: runId } = await getRun(tx, scope);
      const scoreSet = await findScoreSet(tx, runId);
      return scoreSet ? listJudgements(scoreSet) : [];
    });
  }

  narrative(scope: RunScope): Promise<RunNarrative | null> {
    return this.database.inWorkspace(scope.workspaceId, (tx) => readNarrative(tx, scope));
  }

  @OffLoop()
  async estimateNarrative(scope: RunScope): Promise<Bill> {
    await this.database.inWorkspace(scope.workspaceId, (tx) => getRun(tx, scope));
    return this.withLlm(scope, async (llm) => ({
      model: llm.profile.name,
      ...(await estimateNarrative(llm, ...(await this.toTell(scope)))),
    }));
  }

  @OffLoop()
  async writeNarrative(scope: RunScope): Promise<RunNarrative> {
    const written = await this.narrative(scope);
    if (written) return written;
    const { caseId, runId } = scope;
    const content = await this.withLlm(scope, async (llm) => ({
      ...(await narrate(llm, ...(await this.toTell(scope)))),
      ...billOf(llm),
    }));
    const cited = [...content.account, ...content.contrary, content.weakestLink].flatMap(
      (each) => each.fragmentIds,
    );
    return this.database.inCase(scope, async (tx) => {
      const { result } = await getRun(tx, scope, 'result');
      const shown = result!.corridors[0].steps.map(({ fragmentId }) => fragmentId);
      const documentIds = [...new Set([...shown, ...cited].flatMap(documentIdsOf))];
      await requireUnerased(tx, caseId, documentIds);
      await insertNarrative(tx, { runId, caseId, content, documentIds });
      await this.feed.append(tx, scope, 'run.narrated', runId);
      return found(await readNarrative(tx, scope), 'narrative');
    });
  }

  private async toTell(scope: RunScope): Promise<[graph: CaseGraph, hypothesis: string, result: RunResult]> {
    const run = await this.database.inWorkspace(scope.workspaceId, (tx) => getRun(tx, scope, 'result'));
    const { result } = run;
    if (run.status !== 'finished' || !result || offeredCorridors(result).length === 0) {
      throw new Refusal(409, 'Only a finished run with a corridor has a narrative.');
    }
    const graph = await this.graphs.atVersion(scope, run.graphVersion!);
    return [graph, run.request.question, result];
  }

  private async withLlm<Value>(scope: CaseScope, work: (llm: Llm) => Promise<Value>): Promise<Value> {
    const llm = await this.llms.chosen(scope);
    if (!llm) throw new Refusal(409, NOT_USABLE.llm);
    try {
      return await work(llm);
    } catch (error) {
      if (error instanceof RunRequestError) throw new Refusal(422, error.message);
      // 424, not 502: clients and proxies retry a 502, and each try could be paid for.
      throw error instanceof ModelError ? new Refusal(424, error.message) : error;
    }
  }
}

/** What the run would be judged on. A saved hypothesis brings its framings, also when its words are typed again. */
async function requestOf(tx: Transaction, { caseId }: CaseScope, choices: StartRun): Promise<RunRequest> {
  const { framings, start, scope } = choices;
  const hypothesis = await chooseHypothesis(
    tx,
    caseId,
    choices,
    async (fields) => (await findHypothesis(tx, caseId, fields)) ?? fields,
  );
  return { ...askedBy(hypothesis, framings), start, scope, seed: 'any' };
}

function billOf(llm: Llm): Bill {
  return { model: llm.profile.name, ...llm.costOf(llm.spentUsd) };
}

async function readNarrative(tx: Transaction, scope: RunScope): Promise<RunNarrative | null> {
  const { id: runId } = await getRun(tx, scope);
  return findNarrative(tx, runId);
}
