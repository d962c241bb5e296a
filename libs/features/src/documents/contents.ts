import type { Rows, Transaction } from '@trails/database';
import { removeBlobs } from '../files';
import { childrenOf, findCitedDocuments, markWithoutOriginal, type Relative } from './document.store';

/**
 * A document, and all that came only inside it. What was also brought by itself, or inside another
 * document whose status is among `holders`, stands on its own.
 */
export async function withContents(
  tx: Transaction,
  root: Rows.Document,
  holders: string[],
): Promise<Relative[]> {
  const { caseId } = root;
  const family = new Map<string, Relative>([[root.id, root]]);
  for (let parents = [root.id]; parents.length > 0;) {
    const children = (await childrenOf(tx, caseId, parents)).filter(({ direct }) => !direct);
    const others = [...new Set(children.flatMap((child) => child.parentIds))].filter((id) => !family.has(id));
    const holding = await findCitedDocuments(tx, caseId, others);
    const isHolder = (id: string): boolean => holders.includes(holding.get(id)?.status ?? '');
    const taken = children.filter((child) => !family.has(child.id) && !child.parentIds.some(isHolder));
    for (const child of taken) family.set(child.id, child);
    parents = taken.map((child) => child.id);
  }
  return [...family.values()];
}

/** An erased attachment's bytes are inside its message's too, and that message's inside its archive's. */
export async function dropOriginals(tx: Transaction, caseId: string, parentIds: string[]): Promise<void> {
  for (let ids = [...new Set(parentIds)]; ids.length > 0;) {
    await removeBlobs(tx, caseId, ids, 'original');
    ids = [...new Set(await markWithoutOriginal(tx, caseId, ids))];
  }
}
