import type { CaseDocument } from '@trails/contracts';
import anyAscii from 'any-ascii';

const NAME_CHARACTERS = 80;

/** A path that any system can unpack, and that cannot leave its folder. It keeps the name's ending. */
export function exhibitPath(number: number, name: string): string {
  const plain = anyAscii(name.slice(name.lastIndexOf('/') + 1))
    .replace(/[^\w.-]+/g, '-')
    .replace(/\.{2,}/g, '.')
    .slice(-NAME_CHARACTERS)
    .replace(/^[.-]+|[.-]+$/g, '');
  return `exhibits/${String(number).padStart(3, '0')}-${plain || 'file'}`;
}

/** Why a cited document's original is not handed over, if it is not. */
export function absenceOf(document: CaseDocument | undefined): string | undefined {
  if (!document) return 'The case holds no such document.';
  if (document.status === 'erased') return 'It has been erased.';
  if (document.status === 'withdrawn')
    return 'It has been withdrawn from the case, so its original is not handed over.';
  return document.hasOriginal ? undefined : 'Its original is gone, because it held evidence that was erased.';
}
