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
import { Database, type Tenant } from '@trails/database';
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
import { type Judgements, RunRequestError } from '@trails/swarm';
import { askedBy, chooseHypothesis, findHypothesis } from '../cases/hypotheses.service';
import { GraphStore } from '../evidence/graph-store';
import { CaseFeed } from '../platform/case-feed';
import { found, Refusal } from '../platform/refusal';
import type { CaseScope } from '../platform/scope';
import { getRunSummary, type RunScope } from '../runs/run-rows';
import { lockUnerased } from './case-cache';
import { LlmAccess } from './llm-access';
import { chooseScoring } from './score-sets';
import { NOT_USABLE, readSettings } from './settings-rows';

/** What analysts ask of a model directly, and what one has said about a run. */
@Injectable()
export class AssistanceService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly llms: LlmAccess,
    private readonly feed: CaseFeed,
  ) {}

  async estimate(scope: CaseScope, choices: StartRun): Promise<Estimate> {
    const request = await this.database.inWorkspace(scope.workspaceId, async (tenant) =>
      (await chooseScoring(tenant, choices.scorer))?.tier === 'llm'
        ? requestOf(tenant, scope, choices)
        : null,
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
    const { defaultTier } = await this.database.sqlInWorkspace(scope.workspaceId, readSettings);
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
    return this.database.inWorkspace(scope.workspaceId, async (tenant) => {
      const { id: runId } = await getRunSummary(tenant, scope);
      const row = await tenant.db.scoreSet.findUnique({ where: { runId } });
      if (!row) return [];
      const rationales = new Map(Object.entries(row.rationales as Record<string, string>));
      return listJudgements({ judgements: row.judgements as unknown as Judgements, rationales });
    });
  }

  narrative(scope: RunScope): Promise<RunNarrative | null> {
    return this.database.inWorkspace(scope.workspaceId, (tenant) => readNarrative(tenant, scope));
  }

  async estimateNarrative(scope: RunScope): Promise<Bill> {
    await this.database.inWorkspace(scope.workspaceId, (tenant) => getRunSummary(tenant, scope));
    return this.withLlm(scope, async (llm) => ({
      model: llm.profile.name,
      ...(await estimateNarrative(llm, ...(await this.toTell(scope)))),
    }));
  }

  async writeNarrative(scope: RunScope): Promise<RunNarrative> {
    const written = await this.narrative(scope);
    if (written) return written;
    const { workspaceId, caseId, runId } = scope;
    const content = await this.withLlm(scope, async (llm) => ({
      ...(await narrate(llm, ...(await this.toTell(scope)))),
      ...billOf(llm),
    }));
    const cited = [...content.account, ...content.contrary, content.weakestLink].flatMap(
      (each) => each.fragmentIds,
    );
    return this.database.inWorkspace(workspaceId, async (tenant) => {
      const { result } = await tenant.db.run.findUniqueOrThrow({
        where: { id: runId },
        select: { result: true },
      });
      const shown = (result as RunResult).corridors[0].steps.map(({ fragmentId }) => fragmentId);
      const documentIds = [...new Set([...shown, ...cited].flatMap(documentIdsOf))];
      await lockUnerased(tenant, caseId, documentIds);
      await tenant.db.narrative.createMany({
        data: { runId, caseId, content, documentIds },
        skipDuplicates: true,
      });
      await this.feed.append(tenant, scope, 'run.narrated', runId);
      return found(await readNarrative(tenant, scope), 'narrative');
    });
  }

  private async toTell(scope: RunScope): Promise<[graph: CaseGraph, hypothesis: string, result: RunResult]> {
    const run = await this.database.inWorkspace(scope.workspaceId, ({ db }) =>
      db.run.findUniqueOrThrow({
        where: { id: scope.runId },
        select: { status: true, request: true, result: true, graphVersion: true },
      }),
    );
    const result = run.result as RunResult | null;
    if (run.status !== 'finished' || !result || offeredCorridors(result).length === 0) {
      throw new Refusal(409, 'Only a finished run with a corridor has a narrative.');
    }
    const graph = await this.graphs.atVersion(scope, run.graphVersion!);
    return [graph, (run.request as RunRequest).question, result];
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
async function requestOf(tenant: Tenant, { caseId }: CaseScope, choices: StartRun): Promise<RunRequest> {
  const { framings, start, scope } = choices;
  const hypothesis = await chooseHypothesis(
    tenant,
    caseId,
    choices,
    async (fields) => (await findHypothesis(tenant, caseId, fields)) ?? fields,
  );
  return { ...askedBy(hypothesis, framings), start, scope, seed: 'any' };
}

function billOf(llm: Llm): Bill {
  return { model: llm.profile.name, ...llm.costOf(llm.spentUsd) };
}

async function readNarrative(tenant: Tenant, scope: RunScope): Promise<RunNarrative | null> {
  const { id: runId } = await getRunSummary(tenant, scope);
  const row = await tenant.db.narrative.findUnique({ where: { runId } });
  return (row?.content ?? null) as RunNarrative | null;
}
