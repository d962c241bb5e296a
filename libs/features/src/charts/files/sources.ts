import { type CitedFragment, describePlace, type Tie } from '@trails/contracts';

export type Sources = Map<string, CitedFragment>;

/** Where a reader without this program finds a tie's most telling passages. */
export function citeTie({ fragmentIds }: Tie, sources: Sources): string[] {
  return fragmentIds.flatMap((id) => {
    const fragment = sources.get(id);
    return fragment
      ? [fragment.documentName, describePlace(fragment.locator)].filter(Boolean).join(', ')
      : [];
  });
}
