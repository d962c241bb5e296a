import type { RunRequest } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import type { Chain, Judgements } from '@trails/swarm';
import { cut } from '../llm/tasks/model-text';
import { ModelError } from '../model-error';
import { judgedIds, scoutingManifest, type OnProgress, type Scored, type Scorer } from '../scorer';
import { bestOf, gradeOf, gradeOfReading, Inquiry } from './inquiry';
import { judgeRelevance } from './judge-relevance';
import { judgeStance } from './judge-stance';
import { judgeSteps, questionAt } from './judge-steps';
import type { LocalModels } from './local-models';

const STARTS_READ = 6;
const QUOTED_CHARACTERS = 460;
const STAGES = 3;
/** The reader points to a name, a figure or a phrase, which only these ask for. */
const ASKS_FOR_WORDS = /\b(who|whom|whose|what|which|when|where|why|how|list|name)\b/i;

export class LocalScorer implements Scorer {
  /** `prepare` runs before the models are used, to fetch their files. */
  constructor(
    private readonly models: LocalModels,
    private readonly prepare?: () => Promise<void>,
  ) {}

  async score(graph: CaseGraph, request: RunRequest, onProgress?: OnProgress): Promise<Scored> {
    // A picked start would leave the scout with nothing else to propose.
    const inquiry = new Inquiry(
      this.models,
      graph,
      scoutingManifest(graph, { ...request, start: undefined }),
    );
    const scoring = { tier: 'local' as const, model: null, byModel: 0, byKeyword: 0, notes: [] };
    try {
      requireLatinScript(request.question);
      await this.prepare?.();
      const judged = await judge(inquiry, onProgress);
      return { request, ...judged, scoring: { ...scoring, byModel: judgedIds(judged.judgements).length } };
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const byKeyword = inquiry.scout.starts.length;
      return { request, rationales: new Map(), scoring: { ...scoring, byKeyword, notes: [error.message] } };
    }
  }
}

async function judge(
  inquiry: Inquiry,
  onProgress?: OnProgress,
): Promise<Pick<Scored, 'judgements' | 'rationales'>> {
  await onProgress?.(0, STAGES);
  const relevance = await judgeRelevance(inquiry);
  if (relevance.length === 0) return { rationales: new Map() };
  await onProgress?.(1, STAGES);
  const { steps, described, bridges, worthReading } = await judgeSteps(inquiry, relevance);
  await onProgress?.(2, STAGES);
  const isStatement = inquiry.manifest.asking.form === 'statement';
  const verdicts = isStatement ? await judgeStance(inquiry, relevance) : [];
  const isRead = !isStatement && ASKS_FOR_WORDS.test(inquiry.question);
  const readings = isRead
    ? await readAnswers(inquiry, [...bestOf(relevance, STARTS_READ), ...worthReading])
    : [];
  const partlyRead = verdicts.filter(({ stance, isWhole }) => stance !== 'neutral' && !isWhole);
  return {
    judgements: {
      scorer: 'local',
      relevance: inquiry.gradesOf(relevance),
      described,
      bridges,
      steps: steps.map(({ chain, logOdds }) => [
        inquiry.idOf(chain.previous!),
        inquiry.idOf(chain),
        gradeOf(logOdds),
      ]),
      readings,
      stances: verdicts.map(({ chain, stance, weight }) => [inquiry.idOf(chain), stance, weight]),
    },
    rationales: new Map(
      partlyRead.map(({ chain, premise }) => [
        inquiry.idOf(chain),
        `Judged on “${cut(premise, QUOTED_CHARACTERS)}”`,
      ]),
    ),
  };
}

async function readAnswers(inquiry: Inquiry, chains: Chain[]): Promise<Judgements['readings']> {
  const spans = await inquiry.models.read(
    chains.map((chain) => inquiry.pairOf(questionAt(inquiry, chain), chain)),
  );
  return chains.map((chain, at) => {
    const [start, end, logOdds] = spans[at];
    const [from, to] = [start, end].map(inquiry.readable(chain).offsetOf);
    return [
      inquiry.idOf(chain),
      chain.previous && inquiry.idOf(chain.previous),
      from,
      to,
      gradeOfReading(logOdds),
    ];
  });
}

/** To these models all text in another script looks much alike, and their scores would be noise. */
function requireLatinScript(question: string): void {
  const letters = question.match(/\p{L}/gu)?.length ?? 0;
  if (2 * (question.match(/\p{Script=Latin}/gu)?.length ?? 0) < letters) {
    throw new ModelError('The on-device models read English, and this question is in another script.');
  }
}
