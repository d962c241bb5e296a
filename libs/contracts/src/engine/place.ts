import type { Locator } from './evidence';

/** What a reader can find by eye: `sheet People, row 12`. Empty where a document has no pages, rows or lines. */
export function describeLandmark(locator: Locator): string {
  return (['page', 'sheet', 'row', 'line'] as const)
    .filter((part) => locator[part] !== undefined)
    .map((part) => `${part} ${locator[part]}`)
    .join(', ');
}

/** Where to look within a document, for a citation that has no link to follow. */
export function describePlace(locator: Locator): string {
  return (
    describeLandmark(locator) ||
    (locator.start === undefined ? '' : `characters ${locator.start}-${locator.end}`)
  );
}
