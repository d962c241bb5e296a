import { ONE, toFixedPoint } from '@trails/graph';
import { readableOf } from '../readable';
import type { Inquiry } from './inquiry';
import { pairOf } from './local-models';

export const TUNING = { nearest: 8, rerank: 0.045, closeness: 0.7 };

/** Judges what the scout found and what is nearest in meaning. As with keywords, the best has relevance 1. */
export async function judgeRelevance(inquiry: Inquiry, scouted: number[]): Promise<Map<number, number>> {
  const { graph, models, question } = inquiry;
  const asked = await inquiry.embed(question);
  const frontier = [...new Set([...inquiry.nearest(asked, TUNING.nearest), ...scouted])];
  const logits = TUNING.rerank
    ? await models.rerank(frontier.map((fragment) => pairOf(question, readableOf(graph, fragment))))
    : frontier.map(() => 0);
  const merits = frontier.map(
    (fragment, at) => TUNING.rerank * logits[at] + TUNING.closeness * inquiry.closeness(asked, fragment),
  );
  const best = Math.max(...merits);
  return new Map(
    frontier.map((fragment, at) => [fragment, Math.max(0, ONE + toFixedPoint(merits[at] - best))]),
  );
}
