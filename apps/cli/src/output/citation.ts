import type { ShownFragment } from '../evidence/catalog';

/** Where to look: `staff.xlsx, sheet People, row 12 · The Orb · 2014-01-20`. */
export function citation({ file, locator, source, date }: ShownFragment): string {
  const place = (['page', 'sheet', 'row', 'line'] as const)
    .filter((part) => locator[part] !== undefined)
    .map((part) => `${part} ${locator[part]}`);
  if (place.length === 0 && locator.start !== undefined)
    place.push(`characters ${locator.start}-${locator.end}`);
  return [[file, ...place].join(', '), source, date?.replace('T', ' ')].filter(Boolean).join(' · ');
}
