import type { RunRequest } from '@trails/contracts';
import { ONE, toFixedPoint, type CaseGraph } from '@trails/graph';
import { Terrain, type Judgements } from '@trails/swarm';
import { ModelError } from '../model-error';
import { readableOf } from '../readable';
import { scout, scoutingManifest, type OnProgress, type Scored, type Scorer } from '../scorer';
import { pairOf, type LocalModels } from './local-models';
import { cosine } from './vectors';

const SCOUTED = 18;
const NEAREST = 8;
const RERANK_WEIGHT = 0.045;
const CLOSENESS_WEIGHT = 0.7;

export class LocalScorer implements Scorer {
  /** `prepare` runs before the models are first used, to fetch their files. */
  constructor(
    private readonly models: LocalModels,
    private readonly prepare?: () => Promise<void>,
  ) {}

  async score(graph: CaseGraph, request: RunRequest, onProgress?: OnProgress): Promise<Scored> {
    const manifest = scoutingManifest(graph, request);
    const scouted = scout(graph, manifest, SCOUTED);
    try {
      await this.prepare?.();
      const index = await this.models.index(graph, onProgress);
      const terrain = new Terrain(graph, manifest);
      const [asked] = await this.models.embed([{ text: request.question, documentIds: [] }]);
      const frontier = [
        ...new Set([...index.nearest(asked, NEAREST, (each) => terrain.allows(each)), ...scouted]),
      ];
      const logits = await this.models.rerank(
        frontier.map((each) => pairOf(request.question, readableOf(graph, each))),
      );
      const merits = frontier.map(
        (each, at) => RERANK_WEIGHT * logits[at] + CLOSENESS_WEIGHT * cosine(asked, index.vectors[each]),
      );
      const best = Math.max(...merits);
      const judgements: Judgements = {
        scorer: 'local',
        relevance: frontier.map((each, at) => [
          graph.fragments.id(each),
          Math.max(0, ONE + toFixedPoint(merits[at] - best)),
        ]),
        stances: [],
        links: [],
      };
      const scoring = {
        tier: 'local' as const,
        model: null,
        byModel: frontier.length,
        byKeyword: 0,
        notes: [],
      };
      return { request, judgements, rationales: new Map(), scoring };
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const scoring = {
        tier: 'local' as const,
        model: null,
        byModel: 0,
        byKeyword: scouted.length,
        notes: [error.message],
      };
      return { request, rationales: new Map(), scoring };
    }
  }
}
