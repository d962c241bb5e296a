import { rankByBm25, type CaseGraph } from '@trails/graph';
import { createManifest, Walk, withoutTrails } from '@trails/swarm';
import { openScorer, type OpenScorer } from '../../apps/cli/src/models/open-scorer';
import { Progress } from '../../apps/cli/src/output/progress';
import { inTurn } from '../in-turn';
import type { Variation } from '../methods/walks';
import { K } from '../scoring/measures';
import type { Split } from '../sets/question-set';
import { loadCaseAt, type LabelledQuestion } from './labelled-case';
import { grade, tallyOf, type Grade, type Reply, type Tallies } from './measures';

export interface CaseResult {
  name: string;
  method: string;
  tallies: Tallies;
}

type CaseMethod = (graph: CaseGraph, question: LabelledQuestion) => Reply | Promise<Reply>;

export async function replyOf(
  graph: CaseGraph,
  question: string,
  scorer?: OpenScorer,
  vary: Variation = (manifest) => manifest,
): Promise<Reply> {
  const request = { question, seed: '1' };
  const manifest = scorer ? (await scorer.score(graph, request)).manifest : createManifest(graph, request);
  const { answer, ranking } = new Walk(graph, vary(manifest)).finish().findings(K);
  return { answer: answer!, ranking };
}

/** BM25 cannot tell how much an answer needs, so it is given as many fragments as a right result may cite. */
function bm25Reply(graph: CaseGraph, { text, pieces }: LabelledQuestion): Reply {
  const ranking = rankByBm25(graph, text, Math.max(K, pieces.length + 1));
  const fragmentIds = ranking.slice(0, pieces.length + 1).map(({ fragmentId }) => fragmentId);
  return { answer: { status: 'leads', fragmentIds, quotes: [], verdict: null }, ranking };
}

/** Each method on each labelled case, and on all of them together. */
export async function evaluateCases(
  paths: string[],
  split: Split,
  model: string | undefined,
  say: (progress: string) => void,
): Promise<CaseResult[]> {
  const walks = (label: string, scorer?: OpenScorer): Record<string, CaseMethod> => ({
    [label]: (graph, { text }) => replyOf(graph, text, scorer),
    [`${label}, trails off`]: (graph, { text }) =>
      replyOf(graph, text, scorer, (manifest) => withoutTrails(manifest)),
  });
  const methods = Object.entries({
    ...walks('Keywords'),
    ...(model && paths.length > 0 && walks(`Model: ${model}`, await openScorer(model, {}, new Progress()))),
    BM25: bm25Reply,
  });
  const byCase = await inTurn(paths, async (path) => {
    const { name, graph, questions } = await loadCaseAt(path, split);
    say(`Scoring ${name}`);
    const gradeAll = ([, reply]: [string, CaseMethod]): Promise<Grade[]> =>
      inTurn(questions, async (question) => grade(graph, question, await reply(graph, question)));
    return { name, grades: await inTurn(methods, gradeAll) };
  });
  const pooled = {
    name: 'All cases',
    grades: methods.map((_, at) => byCase.flatMap(({ grades }) => grades[at])),
  };
  return [...byCase, ...(byCase.length > 1 ? [pooled] : [])].flatMap(({ name, grades }) =>
    methods.map(([method], at) => ({ name, method, tallies: tallyOf(grades[at]) })),
  );
}
