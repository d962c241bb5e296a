import type { Rows, SqlTenant, Tenant } from '@trails/database';

/** What is needed of a document to take it out of a case with its archive or message. */
export type Relative = Pick<
  Rows.Document,
  'id' | 'status' | 'names' | 'parentIds' | 'direct' | 'toggledIn' | 'rereadIn'
>;

/** The documents that came inside any of these. */
export function childrenOf({ sql }: SqlTenant, caseId: string, parentIds: string[]): Promise<Relative[]> {
  // IS TRUE has the ids hashed once. Comparing arrays would take the square of a mailbox's size.
  return sql<Relative>`
    SELECT id, status, names, parent_ids AS "parentIds", direct, toggled_in AS "toggledIn", reread_in AS "rereadIn"
    FROM documents WHERE case_id = ${caseId}::uuid AND EXISTS (
      SELECT FROM unnest(parent_ids) AS parent WHERE (parent IN (SELECT unnest(${parentIds}::text[]))) IS TRUE)`;
}

/**
 * A document, and all that came only inside it. What was also brought by itself, or inside another
 * document whose status is among `holders`, stands on its own.
 */
export async function withContents(
  tenant: Tenant,
  root: Rows.Document,
  holders: string[],
): Promise<Relative[]> {
  const { caseId } = root;
  const family = new Map<string, Relative>([[root.id, root]]);
  for (let parents = [root.id]; parents.length > 0;) {
    const children = (await childrenOf(tenant, caseId, parents)).filter(({ direct }) => !direct);
    const others = [...new Set(children.flatMap((child) => child.parentIds))].filter((id) => !family.has(id));
    const holding = await tenant.db.document.findMany({
      where: { caseId, id: { in: others }, status: { in: holders } },
      select: { id: true },
    });
    const held = new Set(holding.map((row) => row.id));
    const taken = children.filter(
      (child) => !family.has(child.id) && !child.parentIds.some((id) => held.has(id)),
    );
    for (const child of taken) family.set(child.id, child);
    parents = taken.map((child) => child.id);
  }
  return [...family.values()];
}
