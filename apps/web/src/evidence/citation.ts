import { type CaseDocument, type CitedFragment, type Fragment } from '@trails/contracts';
import { formatPercent, formatSourceDate, shorten } from '../ui/format';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export function describeSource(origin: CitedFragment | CaseDocument): string {
  const { source, date, reliability } = origin;
  const parts = [
    source,
    'kind' in origin && origin.kind,
    date && formatSourceDate(date),
    reliability != null && `reliability ${formatPercent(reliability)}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** A table's row reads `Column: value; …`. Pieces at odd places are the column names. */
export function splitAtColumnNames({ text, locator }: Fragment): string[] {
  const pieces = locator.row === undefined ? [] : text.split(/(?<=^|; )([^:;\n]{1,40}: )/);
  return pieces.length > 3 ? pieces : [text];
}

/** A fragment's text without any column names. */
export function valuesOf(fragment: Fragment): string {
  return splitAtColumnNames(fragment)
    .filter((_, index) => index % 2 === 0)
    .join('');
}

/** A headline in capitals would shout over the rest of the map. */
export function calm(text: string): string {
  const shouts = !/\p{Ll}/u.test(text) && /\p{Lu}{4}.* /u.test(text);
  return shouts ? text.replace(/(?<=[\p{L}'’])\p{Lu}+/gu, (rest) => rest.toLowerCase()) : text;
}

export { withoutMasthead } from '@trails/contracts';

/** A few words by which to tell a fragment from its neighbours. */
export function fragmentLabel(fragment: CitedFragment, length = 34): string {
  return shorten(calm(fragment.title ?? valuesOf(fragment).slice(0, 400).replaceAll('; ', ', ')), length);
}

export function sourcePath(casePath: string, fragment: Pick<CitedFragment, 'id' | 'documentId'>): string {
  return `${casePath}/documents/${fragment.documentId}?at=${encodeURIComponent(fragment.id)}`;
}
