import type { Transaction } from '@trails/database';
import { type Clause, clausesOf, documentsPassing, parseQuery, queryFault } from '@trails/graph';
import { readDocumentNames } from '../documents';
import type { Erasure } from '../redaction';

/** A text that is no search is only words. */
const clausesIn = (q: string): Clause[] =>
  queryFault(q) ? [{ kind: 'words', text: q }] : clausesOf(parseQuery(q));

function piecesOf(clause: Clause): string[] {
  if (clause.kind === 'date') return [];
  const text = 'text' in clause ? clause.text : clause.value;
  return [text, ...(text.match(/[\p{L}\p{N}]{3,}/gu) ?? [])];
}

/** People search for what they have read. These searches spell a word, or name a file, that only the erasure takes. */
export async function searchesLostWith(
  tx: Transaction,
  erasure: Erasure,
  searches: string[],
): Promise<Set<string>> {
  if (searches.length === 0) return new Set();
  const names = await readDocumentNames(tx, erasure.caseId);
  const held = searches.flatMap(clausesIn).flatMap(piecesOf);
  const lost = await erasure.absent(held.filter((piece) => erasure.held(piece)));
  const isLost = (clause: Clause): boolean => {
    const files = clause.kind === 'field' && clause.field === 'file' ? documentsPassing(clause, names) : [];
    return (
      (files.length > 0 && files.every((id) => erasure.touches(id))) ||
      piecesOf(clause).some((piece) => lost.has(piece))
    );
  };
  return new Set(searches.filter((q) => clausesIn(q).some(isLost)));
}
