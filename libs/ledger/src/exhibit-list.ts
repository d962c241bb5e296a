import type { ExhibitList } from '@trails/contracts';
import { findKeyFault, keysFrom, signedMessage, verifySignature } from './crypto';

export const exhibitListMessage = (content: ExhibitList['content']): string =>
  signedMessage('case-report', content);

/** Returns what is wrong with the signed list of a report's zip, or null where it is whole. */
export function findExhibitListFault(
  { content, signature, keys }: ExhibitList,
  publicKey?: string,
): string | null {
  return (
    findKeyFault(keys, publicKey) ??
    (verifySignature(exhibitListMessage(content), signature, keysFrom(keys, publicKey))
      ? null
      : 'The signed list has been edited since it was exported.')
  );
}
