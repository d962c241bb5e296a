import { type CitedFragment, ERASED_TEXT } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { readCorrector } from './corrections';
import { findCitedDocuments } from './document.store';
import { findFragments, isSuperseded } from './fragment.store';

export const documentIdOf = (fragmentId: string): string => fragmentId.split('-')[0];

/**
 * The fragments with their documents' names and today's corrections, in the order asked for. An erased
 * fragment is cited as such; unknown ids are left out. A run gives its `graphVersion`, to get the text that it read.
 */
export async function citeFragments(
  tx: Transaction,
  caseId: string,
  ids: string[],
  graphVersion: number | null = null,
): Promise<CitedFragment[]> {
  const wanted = [...new Set(ids)];
  if (wanted.length === 0) return [];
  const documents = await findCitedDocuments(tx, caseId, [...new Set(wanted.map(documentIdOf))]);
  const earlierIds = (id: string): string[] =>
    (documents.get(documentIdOf(id))?.rereadIn ?? [])
      .filter((at) => at > (graphVersion ?? Infinity))
      .map((at) => `${id}@${at}`);
  const rows = await findFragments(tx, caseId, [...wanted, ...wanted.flatMap(earlierIds)]);
  const correct = await readCorrector(tx, caseId);
  return wanted.flatMap((id): CitedFragment | [] => {
    const documentId = documentIdOf(id);
    const [document, row] = [documents.get(documentId), rows.get(id)];
    if (!document) return [];
    const { name: documentName, status } = document;
    if (!row)
      return status === 'erased'
        ? { id, documentId, text: ERASED_TEXT, locator: {}, documentName, erased: true }
        : [];
    const { fragment } =
      earlierIds(id)
        .flatMap((each) => rows.get(each) ?? [])
        .at(0) ?? row;
    return {
      ...correct(documentId, fragment),
      documentName,
      ...(status === 'withdrawn' && { withdrawn: true }),
      ...(isSuperseded(row) && { superseded: true }),
      ...(row.currentId && { currentId: row.currentId }),
    };
  });
}
