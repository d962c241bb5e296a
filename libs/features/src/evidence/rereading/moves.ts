import { followId, type GraphEdit } from '@trails/contracts';
import type { SqlTenant, Tenant } from '@trails/database';
import { canonicalJson } from '@trails/graph';
import { nextGraphVersion } from '../graph-versions';

/** From the id of a fragment or a link to the id that its text has today. */
export type Follow = (id: string) => string;

export const followerOf =
  (moves: ReadonlyMap<string, string>): Follow =>
  (id) =>
    followId(id, (end) => moves.get(end));

/** The last graph version in which a new reading may have moved text to another id; else 0. */
export async function lastMove({ sql }: SqlTenant, caseId: string): Promise<number> {
  const rows = await sql<{
    movedIn: number;
  }>`SELECT moved_in AS "movedIn" FROM cases WHERE id = ${caseId}::uuid`;
  return rows.at(0)?.movedIn ?? 0;
}

/** It knows only of the given fragments and links. */
export async function readFollower({ sql }: SqlTenant, caseId: string, ids: string[]): Promise<Follow> {
  const ends = [...new Set(ids.flatMap((id) => id.split('~', 2)))];
  if (ends.length === 0) return (id) => id;
  // OFFSET 0 forces a lookup for each id.
  const rows = await sql<{ id: string; currentId: string }>`
    SELECT wanted.id, f.current_id AS "currentId" FROM unnest(${ends}::text[]) AS wanted (id) CROSS JOIN LATERAL (
      SELECT current_id FROM fragments WHERE case_id = ${caseId}::uuid AND id = wanted.id OFFSET 0
    ) f WHERE f.current_id IS NOT NULL`;
  return followerOf(new Map(rows.map(({ id, currentId }) => [id, currentId])));
}

export async function currentIdOf(tenant: SqlTenant, caseId: string, id: string): Promise<string> {
  return (await readFollower(tenant, caseId, [id]))(id);
}

export function fragmentsIn(edit: GraphEdit): string[] {
  return 'from' in edit ? [edit.from, edit.to] : 'fragmentIds' in edit ? edit.fragmentIds : [];
}

export function followEdit(edit: GraphEdit, follow: Follow): GraphEdit {
  if ('from' in edit) return { ...edit, from: follow(edit.from), to: follow(edit.to) };
  return 'fragmentIds' in edit ? { ...edit, fragmentIds: edit.fragmentIds.map(follow) } : edit;
}

/** Makes each correction of moved text again, in its author's name. Earlier versions keep it as it was. */
export async function moveEdits(tenant: Tenant, caseId: string, follow: Follow): Promise<void> {
  const rows = await tenant.db.graphEdit.findMany({
    where: { caseId, removedIn: null },
    orderBy: { addedIn: 'asc' },
  });
  for (const row of rows) {
    const [typed, prepared] = [row.typed, row.prepared].map((edit) => followEdit(edit as GraphEdit, follow));
    const hasBecomeOne = 'from' in typed && typed.from === typed.to;
    if (hasBecomeOne || canonicalJson(typed) === canonicalJson(row.typed)) continue;
    const version = await nextGraphVersion(tenant, caseId);
    await tenant.db.graphEdit.updateMany({
      where: { caseId, addedIn: row.addedIn },
      data: { removedIn: version },
    });
    await tenant.db.graphEdit.create({ data: { ...row, addedIn: version, typed, prepared } });
  }
}
