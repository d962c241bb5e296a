import type { RecordFile, SignOff, WardenRecord } from '@trails/contracts';
import { compareRows } from '../chain';
import { findKeyFault, keysFrom, signedMessage, verifySignature } from '../crypto';
import { actionFor } from './judge';

export const recordMessage = (record: WardenRecord): string => signedMessage('warden-record', record);
export const signOffMessage = (signOff: SignOff): string => signedMessage('warden-sign-off', signOff);
export const recordFileMessage = (content: RecordFile['content']): string =>
  signedMessage('warden-export', content);

/** A signature says who wrote a record. This says whether its action follows from what it shows. */
function findReasoningFault(record: WardenRecord): string | null {
  const { kind, verdict, contribution, rows = [], action } = record;
  if (kind === 'tampering' && action !== 'reverted') return 'It punishes someone for rows found in storage.';
  if (contribution && verdict && actionFor(contribution, verdict) !== action) {
    return `The action "${action}" does not follow from the verdict "${verdict}".`;
  }
  if (kind !== 'quarantine' && kind !== 'tampering') return null;
  const differs = rows.some(({ claimed, recomputed }) =>
    compareRows(claimed ? [claimed] : [], recomputed ? [recomputed] : []).some(({ same }) => !same),
  );
  return differs || record.firstDifferentTick ? null : 'It quarantines, yet shows no difference.';
}

/** Returns the first thing that is wrong with an exported record, or null where it is whole. */
export function findRecordFault({ content, signature, keys }: RecordFile, publicKey?: string): string | null {
  const keyFault = findKeyFault(keys, publicKey);
  if (keyFault) return keyFault;
  if (!verifySignature(recordFileMessage(content), signature, keysFrom(keys, publicKey))) {
    return 'The file has been edited since it was exported.';
  }
  if (!verifySignature(recordMessage(content.record), content.signature, keys)) {
    return 'The record was edited in storage after it was signed.';
  }
  const genuine = content.signOffs.every(
    ({ signOff, signature }) =>
      signOff.recordId === content.record.id && verifySignature(signOffMessage(signOff), signature, keys),
  );
  return genuine
    ? findReasoningFault(content.record)
    : 'A sign-off was edited in storage after it was signed.';
}
