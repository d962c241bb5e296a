import type { GraphEdit } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { blankEdits, listEditsEver } from '../documents';
import { type Erasure, quotes } from '../redaction';

function namesIn(edit: GraphEdit): string[] {
  if (edit.kind === 'merge-names') return edit.names;
  if (edit.kind === 'split-name') return [edit.name];
  return edit.kind === 'rate-source' ? [edit.source] : [];
}

function restsOn(edit: GraphEdit, erasure: Erasure): boolean {
  if (edit.kind === 'describe-document') return erasure.touches(edit.documentId);
  if (edit.kind === 'split-name') return edit.fragmentIds.every((id) => erasure.touches(id));
  if (edit.kind === 'draw-link' && quotes(edit.reason, erasure)) return true;
  return 'from' in edit && (erasure.touches(edit.from) || erasure.touches(edit.to));
}

/**
 * Erases the edits that are about the erased documents, and those that use a name which only they
 * held: an alias learnt from an erased document must not attach itself to later evidence.
 */
export async function eraseEdits(tx: Transaction, erasure: Erasure): Promise<void> {
  const { caseId, version } = erasure;
  const rows = await listEditsEver(tx, caseId);
  const edits = rows.flatMap(({ addedIn, typed }) => (typed ? [{ addedIn, edit: typed }] : []));
  const suspect = edits.flatMap(({ edit }) => namesIn(edit)).filter((name) => erasure.held(name));
  const lost = await erasure.absent(suspect);
  const ids = edits
    .filter(({ edit }) => restsOn(edit, erasure) || namesIn(edit).some((name) => lost.has(name)))
    .map(({ addedIn }) => addedIn);
  await blankEdits(tx, caseId, ids, version);
}
