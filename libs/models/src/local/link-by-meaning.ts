import { toFixedPoint } from '@trails/graph';
import type { Judgements } from '@trails/swarm';
import { readableOf } from '../readable';
import type { Inquiry } from './inquiry';

const LINKS_PER_LEAD = 4;
/** Of the mean of the two cosines. */
const STRENGTH_SHARE = 0.8;

/**
 * Links each leading fragment to those that are close both to it and to the part of the question that
 * it leaves open. Its plain neighbours would mostly say the same thing again.
 */
export async function linkByMeaning(inquiry: Inquiry, leads: number[]): Promise<Judgements['links']> {
  const { graph, index, question } = inquiry;
  const links = leads.map(async (lead): Promise<Judgements['links']> => {
    const { text, documentId } = readableOf(graph, lead);
    const covered = inquiry.keywordsIn(text);
    const unanswered = question.replace(/[\p{L}\p{N}]+ ?/gu, (word) =>
      covered.has(word.trim().toLowerCase()) ? '' : word,
    );
    const open = await inquiry.embed(unanswered, [documentId]);
    const between = open.map((part, at) => (part + index.vectors[lead][at]) / 2);
    return inquiry
      .nearest(between, LINKS_PER_LEAD + 1)
      .filter((fragment) => fragment !== lead)
      .map((fragment) => [
        graph.fragments.id(lead),
        graph.fragments.id(fragment),
        toFixedPoint(STRENGTH_SHARE * inquiry.closeness(between, fragment)),
      ]);
  });
  return (await Promise.all(links)).flat();
}
