import type { Source } from '@trails/contracts';
import type { Steps } from './building/steps';
import type { CaseGraph } from './case-graph';
import { countSourcesIn, fragmentCountOf, passageOf, type Segment } from './segment/segment';

type SourceCounts = Omit<Source, 'reliability'>;
type Origin = { source?: string; reliability?: number };

/** What a document's passages say of themselves, each with the number that say it. */
function* originsIn(segment: Segment): Steps<[Origin, number][]> {
  if (!segment.isRated)
    return Array.from(yield* countSourcesIn(segment), ([source, count]) => [{ source }, count]);
  const origins: [Origin, number][] = [];
  for (let position = 0; position < fragmentCountOf(segment); position++) {
    const { source, reliability } = passageOf(segment, position);
    origins.push([{ source, reliability }, 1]);
    yield;
  }
  return origins;
}

/** The case's authors and outlets, as the analysts have corrected them. The commonest first. */
export function* countSources({ fragments }: CaseGraph): Steps<SourceCounts[]> {
  const totals = new Map<string, SourceCounts>();
  for (const segment of fragments.segments) {
    const met = new Set<{ documentCount: number }>();
    for (const [written, count] of yield* originsIn(segment)) {
      const { source, reliability = null } = fragments.correct(segment.documentId, written);
      if (source === undefined) continue;
      const total = totals.get(source) ?? { source, documentCount: 0, fragmentCount: 0, ratings: [] };
      total.fragmentCount += count;
      totals.set(source, total);
      let rating = total.ratings.find((each) => each.reliability === reliability);
      if (!rating) total.ratings.push((rating = { reliability, documentCount: 0 }));
      met.add(total).add(rating);
    }
    for (const counted of met) counted.documentCount++;
  }
  for (const { ratings } of totals.values())
    ratings.sort((left, right) => (right.reliability ?? -1) - (left.reliability ?? -1));
  return [...totals.values()].sort((left, right) => right.fragmentCount - left.fragmentCount);
}
