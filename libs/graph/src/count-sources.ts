import type { Source } from '@trails/contracts';
import type { Steps } from './building/steps';
import type { CaseGraph } from './case-graph';
import { countSourcesIn } from './segment/segment';

type SourceCounts = Omit<Source, 'reliability'>;

/** The case's authors and outlets, as the analysts have corrected them. The commonest first. */
export function* countSources({ fragments }: CaseGraph): Steps<SourceCounts[]> {
  const totals = new Map<string, SourceCounts>();
  for (const segment of fragments.segments) {
    const met = new Set<SourceCounts>();
    for (const [written, count] of yield* countSourcesIn(segment)) {
      const { source } = fragments.correct(segment.documentId, { source: written });
      if (source === undefined) continue;
      const total = totals.get(source) ?? { source, documentCount: 0, fragmentCount: 0 };
      total.fragmentCount += count;
      totals.set(source, total);
      met.add(total);
    }
    for (const total of met) total.documentCount++;
  }
  return [...totals.values()].sort((left, right) => right.fragmentCount - left.fragmentCount);
}
