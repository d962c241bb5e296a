import { locateQuote, type Estimate, type RunRequest } from '@trails/contracts';
import { ratio, type CaseGraph } from '@trails/graph';
import { Walk, type Judgements } from '@trails/swarm';
import { readableOf, type Readable } from '../readable';
import { scoutingManifest, type OnProgress, type Scored, type Scorer } from '../scorer';
import { Attempts } from './attempts';
import type { Llm, Task } from './llm';
import { framingsTask, proposeFramings } from './tasks/framings';
import {
  JUDGE_PROMPT,
  judgeTask,
  readVerdicts,
  TOP_GRADE,
  type Framed,
  type Verdict,
} from './tasks/judge-batch';
import { SHOWN_CHARACTERS } from './tasks/model-text';

/** However large the case, a run has no more than this judged. */
export const LLM_FRONTIER = 40;
const BATCH_SIZE = 8;

type Candidate = Readable & { id: string; key: string };

interface Plan {
  framed: Framed;
  frontier: Candidate[];
  verdicts: Map<string, Verdict>;
  /** What is still to be judged. A batch keeps its key when a job is taken up again, and so is never sent twice. */
  batches: { callKey: string; candidates: Candidate[] }[];
}

export class LlmScorer implements Scorer {
  constructor(private readonly llm: Llm) {}

  async score(graph: CaseGraph, asked: RunRequest, onProgress?: OnProgress): Promise<Scored> {
    const attempts = new Attempts();
    const request = await this.withFramings(asked, attempts);
    const { framed, frontier, verdicts, batches } = await this.plan(graph, request);
    const judged = (): Candidate[] => frontier.filter(({ key }) => verdicts.has(key));
    const judgeBatch = async ({ callKey, candidates }: Plan['batches'][number]): Promise<void> => {
      await onProgress?.(judged().length, frontier.length);
      for (const [key, verdict] of await this.judge(framed, candidates, callKey, attempts))
        verdicts.set(key, verdict);
    };
    await Promise.all(batches.map((batch) => attempts.make(() => judgeBatch(batch))));

    const model = this.llm.profile.name;
    const byId = judged().map(({ id, key }): [string, Verdict] => [id, verdicts.get(key)!]);
    return {
      request,
      judgements: byId.length > 0 ? toJudgements(graph, `llm:${model}`, byId) : undefined,
      rationales: new Map(byId.map(([id, { rationale }]) => [id, rationale])),
      scoring: {
        tier: 'llm',
        model,
        byModel: byId.length,
        byKeyword: frontier.length - byId.length,
        notes: attempts.notes,
      },
    };
  }

  /** What `score` would cost. It calls no model. */
  async estimate(graph: CaseGraph, request: RunRequest): Promise<Estimate> {
    const framing = framingsTask(request.question);
    const framings = request.framings ?? (await this.llm.recall<string[]>(framing));
    const { framed, batches } = await this.plan(graph, { ...request, framings });
    const tasks = batches.map(({ candidates }) => judgeTask(framed, candidates));
    return {
      model: this.llm.profile.name,
      fragments: batches.reduce((count, { candidates }) => count + candidates.length, 0),
      ...this.llm.estimate(framings ? tasks : [framing, ...tasks]),
    };
  }

  private async withFramings(request: RunRequest, attempts: Attempts): Promise<RunRequest> {
    const framings =
      request.framings ?? (await attempts.make(() => proposeFramings(this.llm, request.question)));
    if (framings) return { ...request, framings };
    attempts.note('The framings come from keywords.');
    return request;
  }

  private async plan(graph: CaseGraph, request: RunRequest): Promise<Plan> {
    const framed = { hypothesis: request.question, framings: request.framings ?? [] };
    const frontier = frontierOf(graph, request).map((id) => {
      const readable = readableOf(graph, graph.indexOf(id));
      return { ...readable, id, key: this.llm.keyOf(JUDGE_PROMPT, framed, readable.text) };
    });
    const verdicts = (await this.llm.cache.get(frontier.map(({ key }) => key))) as Map<string, Verdict>;
    const distinct = [...new Map(frontier.map((candidate) => [candidate.key, candidate])).values()];
    const batches: Plan['batches'] = [];
    for (let start = 0; start < distinct.length; start += BATCH_SIZE) {
      const batch = distinct.slice(start, start + BATCH_SIZE);
      const candidates = batch.filter(({ key }) => !verdicts.has(key));
      if (candidates.length > 0) batches.push({ callKey: batch[0].key, candidates });
    }
    return { framed, frontier, verdicts, batches };
  }

  private async judge(
    framed: Framed,
    batch: Candidate[],
    callKey: string,
    attempts: Attempts,
  ): Promise<Map<string, Verdict>> {
    const { text, isCutOff } = await this.llm.ask(judgeTask(framed, batch), callKey);
    const verdicts = readVerdicts(text, batch.length);
    if (verdicts.includes(undefined)) {
      attempts.note(
        isCutOff ? 'A reply was cut off.' : 'A reply lacked a usable judgement of some fragments.',
      );
    }
    // A rationale can quote any fragment that the model saw, so it goes when any of their documents does.
    const documentIds = [...new Set(batch.map(({ documentId }) => documentId))];
    const entries = batch.flatMap(({ key }, at) =>
      verdicts[at] ? [{ key, value: verdicts[at], documentIds }] : [],
    );
    return (await this.llm.cache.add(entries)) as Map<string, Verdict>;
  }
}

/** For an estimate: what a run asks where its frontier is full of long fragments, and none has been judged. */
export function largestJudging(): Task[] {
  const batch = Array.from({ length: BATCH_SIZE }, () => ({
    text: 'x'.repeat(SHOWN_CHARACTERS),
  }));
  const judging = judgeTask({ hypothesis: '', framings: [] }, batch);
  return [framingsTask(''), ...Array.from({ length: LLM_FRONTIER / BATCH_SIZE }, () => judging)];
}

/** The corridor and what disputes it, then the best matches and what the walk reaches from them. */
function frontierOf(graph: CaseGraph, request: RunRequest): string[] {
  const { corridors, contrary, ranking } = new Walk(graph, scoutingManifest(graph, request))
    .finish()
    .result();
  const named = [...(corridors[0]?.steps ?? []), ...contrary.slice(0, BATCH_SIZE), ...ranking];
  return [...new Set(named.map(({ fragmentId }) => fragmentId))].slice(0, LLM_FRONTIER);
}

/** A step that the answer needs is judged by its far end alone, so a fragment's grade serves for any step to it. */
function toJudgements(graph: CaseGraph, scorer: string, verdicts: [string, Verdict][]): Judgements {
  const gradeOf = ({ relevance }: Verdict): number => ratio(2 * relevance + 1, 2 * TOP_GRADE + 2);
  const readings = verdicts.flatMap(([id, verdict]): NonNullable<Judgements['readings']> => {
    const found = locateQuote(graph.fragments.passage(graph.indexOf(id)).text, verdict.quote);
    return found ? [[id, null, found.start, found.end, gradeOf(verdict)]] : [];
  });
  return {
    scorer,
    relevance: verdicts.map(([id, verdict]) => [id, gradeOf(verdict)]),
    readings,
    stances: verdicts.map(([id, { stance }]) => [id, stance]),
  };
}
