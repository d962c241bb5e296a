import type { GraphEdit } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { Refusal } from '../core';
import { countErased, documentsInVersion } from './document.store';
import { listEditsInForce } from './graph-edit.store';

/** The graph version held evidence that has since been erased, so it can never be built again. */
export class GraphErasedError extends Refusal {
  constructor() {
    super(410, 'Evidence that this run rests on has been erased. Ask again, on the evidence that remains.');
  }
}

export interface VersionContents {
  documents: { id: string; segmentId: string; fragmentCount: number }[];
  /** In order, and ready for `buildGraph`. */
  edits: GraphEdit[];
}

/** The name of a segment's blob. `rereadIn` is the version that brought it, unless it is the document's first. */
export function segmentIdOf(documentId: string, rereadIn?: number): string {
  return rereadIn === undefined ? documentId : `${documentId}@${rereadIn}`;
}

/** What a graph version is made of. Throws `GraphErasedError` where part of that is erased. */
export async function readVersion(
  tx: Transaction,
  caseId: string,
  version: number,
): Promise<VersionContents> {
  const documents = await documentsInVersion(tx, caseId, version);
  const edits = await listEditsInForce(tx, caseId, version);
  if (documents.some((row) => row.status === 'erased') || edits.some((row) => row.prepared === null)) {
    throw new GraphErasedError();
  }
  return {
    documents: documents.map(({ id, fragmentCount, rereadIn }) => {
      return {
        id,
        fragmentCount,
        segmentId: segmentIdOf(
          id,
          rereadIn.findLast((at) => at <= version),
        ),
      };
    }),
    edits: edits.map((row) => row.prepared as GraphEdit),
  };
}

/**
 * Call under the case's lock, before storing anything that was computed from a graph version.
 * An erasure may have committed while it was being computed.
 */
export async function assertNotErased(tx: Transaction, caseId: string, version: number): Promise<void> {
  tx.requireLock(caseId);
  if ((await countErased(tx, caseId)) > 0) await readVersion(tx, caseId, version);
}
