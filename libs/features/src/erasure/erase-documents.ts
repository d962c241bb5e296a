import type { Transaction } from '@trails/database';
import { getCase, updateCase } from '../directory';
import {
  blankDocuments,
  childrenOf,
  dropOriginals,
  findDocuments,
  segmentIdOf,
  updateDocuments,
} from '../documents';
import { removeBlobs } from '../files';
import { removeCheckpoints } from '../graphs';
import { type Erasure, redactQuotations } from '../redaction';

/** The erased documents' bytes, and those of every archive or message that held them. */
export async function eraseBlobs(tx: Transaction, { caseId, documentIds }: Erasure): Promise<void> {
  const erased = await findDocuments(tx, caseId, documentIds);
  const rereadings = erased.flatMap(({ id, rereadIn }) => rereadIn.map((at) => segmentIdOf(id, at)));
  await removeBlobs(tx, caseId, [...documentIds, ...rereadings]);
  await dropOriginals(
    tx,
    caseId,
    erased.flatMap(({ parentIds }) => parentIds),
  );
  await removeCheckpoints(tx, caseId);
}

/** A file that stays because it also came another way must not keep the erased one's name in its path. */
export async function eraseDocumentRows(tx: Transaction, erasure: Erasure): Promise<void> {
  const { caseId, documentIds } = erasure;
  const erasedIds = new Set(documentIds);
  const folders = new Set((await findDocuments(tx, caseId, documentIds)).flatMap(({ names }) => names));
  const isInside = (name: string): boolean =>
    Array.from(name.matchAll(/\//g)).some(({ index }) => folders.has(name.slice(0, index)));
  for (let parents = documentIds; parents.length > 0;) {
    const children = await childrenOf(tx, caseId, parents);
    const named = children.filter(({ id, names }) => !erasedIds.has(id) && names.some(isInside));
    for (const { id, names } of named) {
      const kept = names.filter((name) => !isInside(name));
      const lastPart = names[0].slice(names[0].lastIndexOf('/') + 1);
      await updateDocuments(tx, caseId, [id], { names: kept.length > 0 ? kept : [lastPart] });
    }
    parents = named.map(({ id }) => id);
  }
  await blankDocuments(tx, erasure);
}

export async function redactDescription(tx: Transaction, erasure: Erasure): Promise<void> {
  const { description } = await getCase(tx, erasure.caseId);
  await updateCase(tx, erasure.caseId, { description: redactQuotations(description, erasure) });
}
