import type { RunRequest } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { Terrain, Walk } from '@trails/swarm';
import { cut } from '../llm/tasks/model-text';
import { ModelError } from '../model-error';
import { judgedIds, scoutingManifest, type OnProgress, type Scored, type Scorer } from '../scorer';
import { Inquiry } from './inquiry';
import { blendFor, isTooLong, judgeRelevance } from './judge-relevance';
import { isStatement, judgeStance } from './judge-stance';
import { linkByMeaning } from './link-by-meaning';
import type { LocalModels } from './local-models';

const SCOUTED = 18;
const LINKED = 4;
const QUOTED_CHARACTERS = 460;

export const TOO_LONG_NOTE =
  'Fragments that are too long for the on-device models keep their keyword scores.';

export class LocalScorer implements Scorer {
  /** `prepare` runs before the models are used, to fetch their files. */
  constructor(
    private readonly models: LocalModels,
    private readonly prepare?: () => Promise<void>,
  ) {}

  async score(graph: CaseGraph, request: RunRequest, onProgress?: OnProgress): Promise<Scored> {
    const manifest = scoutingManifest(graph, request);
    const scouted = new Walk(graph, manifest)
      .finish()
      .ranking(SCOUTED)
      .map(({ fragmentId }) => graph.indexOf(fragmentId));
    const scoring = { tier: 'local' as const, model: null, byModel: 0, byKeyword: 0, notes: [] };
    try {
      requireLatinScript(request.question);
      await this.prepare?.();
      const index = await this.models.index(graph, onProgress);
      const judged = await judge(new Inquiry(this.models, index, new Terrain(graph, manifest)), scouted);
      const ids = judgedIds(judged.judgements);
      const tooLong = scouted.filter((fragment) => isTooLong(graph, fragment));
      const byKeyword = tooLong.filter((fragment) => !ids.includes(graph.fragments.id(fragment))).length;
      const notes = tooLong.length > 0 ? [TOO_LONG_NOTE] : [];
      return { request, ...judged, scoring: { ...scoring, byModel: ids.length, byKeyword, notes } };
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      return {
        request,
        rationales: new Map(),
        scoring: { ...scoring, byKeyword: scouted.length, notes: [error.message] },
      };
    }
  }
}

async function judge(
  inquiry: Inquiry,
  scouted: number[],
): Promise<Pick<Scored, 'judgements' | 'rationales'>> {
  const idOf = (fragment: number): string => inquiry.graph.fragments.id(fragment);
  const blend = blendFor(inquiry);
  const [relevance, links] = await Promise.all([
    judgeRelevance(inquiry, scouted, blend),
    linkByMeaning(
      inquiry,
      scouted.slice(0, LINKED).filter((fragment) => !isTooLong(inquiry.graph, fragment)),
    ),
  ]);
  if (relevance.size === 0 && scouted.length === 0) return { rationales: new Map() };
  // After relevance, whose pairs it then finds in the cache.
  const verdicts = isStatement(inquiry.question) ? await judgeStance(inquiry, scouted) : [];
  if (relevance.size === 0 && verdicts.length === 0) return { rationales: new Map() };
  const decided = verdicts.filter(({ stance, isDoubt }) => stance !== 'neutral' || isDoubt);
  return {
    judgements: {
      scorer: 'local',
      relevance: Array.from(relevance, ([fragment, value]) => [idOf(fragment), value]),
      stances: verdicts.map(({ fragment, stance }) => [idOf(fragment), stance]),
      doubts: verdicts.filter(({ isDoubt }) => isDoubt).map(({ fragment }) => idOf(fragment)),
      links,
      parameters: relevance.size > 0 ? blend.parameters : {},
    },
    rationales: new Map(
      decided
        .filter(({ fragment, premise }) => !premise.includes(inquiry.graph.fragments.passage(fragment).text))
        .map(({ fragment, premise }) => [idOf(fragment), `Judged on “${cut(premise, QUOTED_CHARACTERS)}”`]),
    ),
  };
}

/** To these models all text in another script looks much alike, and their scores would be noise. */
function requireLatinScript(question: string): void {
  const letters = question.match(/\p{L}/gu)?.length ?? 0;
  if (2 * (question.match(/\p{Script=Latin}/gu)?.length ?? 0) < letters) {
    throw new ModelError('The on-device models read English, and this question is in another script.');
  }
}
