import { ONE, toFixedPoint, type CaseGraph } from '@trails/graph';
import type { Judgements } from '@trails/swarm';
import { readableOf } from '../readable';
import type { Inquiry } from './inquiry';
import { pairOf } from './local-models';

export interface Blend {
  /** What one unit of the cross-encoder's log-odds, and of cosine, is worth beside the best match. */
  rerank: number;
  closeness: number;
  parameters: Judgements['parameters'];
}

/** Chains run on names. Where the question holds a rare one, the models advise and the walk decides. */
const FOLLOWING_NAMES: Blend = {
  rerank: 0.045,
  closeness: 0.7,
  parameters: { modelWeight: 5000, modelStepShare: 6000 },
};

/** Where it holds none, it asks about a topic, and closeness in meaning is the better guide. */
const FOLLOWING_MEANING: Blend = {
  rerank: 0.015,
  closeness: 2.2,
  parameters: { modelWeight: 7000, modelStepShare: 6000, ownRankWeight: 16 },
};

const NEAREST = 8;
/** A name is rare if no more than this share of the fragments hold it, or no more than a few. */
const RARE_SHARE = 1 / 64;
const FEW_FRAGMENTS = 5;
/** The models read the first 1,000 characters or so. Where that is a small part, keywords judge far better. */
const LONGEST_JUDGED = 3000;

export function isTooLong(graph: CaseGraph, fragment: number): boolean {
  return readableOf(graph, fragment).text.length > LONGEST_JUDGED;
}

export function blendFor({ graph, terrain }: Inquiry): Blend {
  const most = Math.max(FEW_FRAGMENTS, RARE_SHARE * graph.fragmentCount);
  const names = terrain.manifest.cues.flatMap((cue) => (cue.kind === 'name' ? (graph.probe(cue) ?? []) : []));
  return names.some(({ postings, key }) => postings.frequency(key) <= most)
    ? FOLLOWING_NAMES
    : FOLLOWING_MEANING;
}

/** Judges what the scout found and what is nearest in meaning. As with keywords, the best has relevance 1. */
export async function judgeRelevance(
  inquiry: Inquiry,
  scouted: number[],
  blend: Blend,
): Promise<Map<number, number>> {
  const { graph, models, question } = inquiry;
  const asked = await inquiry.embed(question);
  const frontier = [...new Set([...inquiry.nearest(asked, NEAREST), ...scouted])];
  if (frontier.every((fragment) => isTooLong(graph, fragment))) return new Map();
  const logits = await models.rerank(
    frontier.map((fragment) => pairOf(question, readableOf(graph, fragment))),
  );
  const merits = frontier.map(
    (fragment, at) => blend.rerank * logits[at] + blend.closeness * inquiry.closeness(asked, fragment),
  );
  // Those that are too long count here, or a poor short one would pass for the best.
  const best = Math.max(...merits);
  return new Map(
    frontier.flatMap((fragment, at) =>
      isTooLong(graph, fragment) ? [] : [[fragment, Math.max(0, ONE - toFixedPoint(best - merits[at]))]],
    ),
  );
}
