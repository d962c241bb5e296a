// The index loads every schema, which a search does not need.
import { describePlace } from '@trails/contracts/engine/place';
import type { ShownFragment } from '../evidence/catalog';

/** Where to look: `staff.xlsx, sheet People, row 12 · The Orb · 2014-01-20`. */
export function citation({ file, locator, source, date }: ShownFragment): string {
  return [[file, describePlace(locator)].filter(Boolean).join(', '), source, date?.replace('T', ' ')]
    .filter(Boolean)
    .join(' · ');
}
