// The index loads every schema, which a search does not need.
import { describePlace } from '@trails/contracts/engine/place';
import type { ShownFragment } from '../evidence/catalog';
import { printable, wrap } from './text';

/** Where to look: `staff.xlsx, sheet People, row 12 · The Orb · 2014-01-20`. */
export function citation({ file, locator, source, date }: ShownFragment): string {
  return [[file, describePlace(locator)].filter(Boolean).join(', '), source, date?.replace('T', ' ')]
    .filter(Boolean)
    .join(' · ');
}

/** Its citation, its id and all its text, for a terminal. */
export function describeFragment(fragment: ShownFragment): string {
  return printable(`${citation(fragment)}  [${fragment.id}]\n${wrap(fragment.text, '  ')}\n\n`);
}
