import type { Locator } from './evidence';

/** Where to look within a document: `sheet People, row 12`. */
export function describePlace(locator: Locator): string {
  const parts = (['page', 'sheet', 'row', 'line'] as const)
    .filter((part) => locator[part] !== undefined)
    .map((part) => `${part} ${locator[part]}`);
  if (parts.length === 0 && locator.start !== undefined) return `characters ${locator.start}-${locator.end}`;
  return parts.join(', ');
}
