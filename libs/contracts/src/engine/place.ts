import type { Locator } from './evidence';

/** What a reader can find by eye: `sheet People, row 12`. Empty where a document has no such landmarks. */
export function describeLandmark(locator: Locator): string {
  const { heading, part, hidden } = locator;
  const counted = (['page', 'sheet', 'slide', 'paragraph', 'table', 'row', 'line'] as const)
    .filter((unit) => locator[unit] !== undefined)
    .map((unit) => `${unit} ${locator[unit]}`);
  return [heading && `under “${heading}”`, ...counted, part, hidden && 'hidden'].filter(Boolean).join(', ');
}

/** Where to look within a document, for a citation that has no link to follow. */
export function describePlace(locator: Locator): string {
  return (
    describeLandmark(locator) ||
    (locator.start === undefined ? '' : `characters ${locator.start}-${locator.end}`)
  );
}
