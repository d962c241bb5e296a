import type { Transaction } from '@trails/database';
import { Refusal } from '../core';
import { getWorkspace, listCases } from '../directory';
import { lockStorage, sumDocumentBytes } from './document.store';

export async function readStorageBytes(tx: Transaction): Promise<number> {
  return sumDocumentBytes(
    tx,
    (await listCases(tx)).map(({ id }) => id),
  );
}

/**
 * Call it once a transaction has added its documents: a workspace's uploads take turns from here to
 * their commit. The refusal gives no total, which would tell of other people's cases.
 */
export async function enforceStorageQuota(tx: Transaction): Promise<void> {
  await lockStorage(tx);
  const { storageMegabytes } = await getWorkspace(tx);
  if ((await readStorageBytes(tx)) <= storageMegabytes * 1e6) return;
  throw new Refusal(
    413,
    `These files would take the workspace past its storage quota of ${storageMegabytes} MB, so none was stored. ` +
      "An admin can delete cases, or ask the server's operator for more.",
  );
}
