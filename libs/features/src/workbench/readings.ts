import type { Playback } from '@trails/contracts';
import type { SqlTenant } from '@trails/database';
import type { Moves } from '../evidence/evidence-hooks';

/** Ids that name no fragment of the case are dropped. Needs the case's lock. */
export async function recordReadings(
  { sql }: SqlTenant,
  caseId: string,
  fragmentIds: string[],
): Promise<void> {
  await sql`
    INSERT INTO readings (case_id, fragment_id)
    SELECT case_id, coalesce(current_id, id) FROM fragments
    WHERE case_id = ${caseId}::uuid AND id = ANY(${fragmentIds}::text[])
    ON CONFLICT DO NOTHING`;
}

/** Text that has been read stays so under its new id. */
export async function moveReadings({ sql }: SqlTenant, { caseId, fromIds, toIds }: Moves): Promise<void> {
  await sql`
    INSERT INTO readings (case_id, fragment_id)
    SELECT case_id, to_id FROM unnest(${fromIds}::text[], ${toIds}::text[]) AS move (from_id, to_id)
    CROSS JOIN LATERAL (SELECT case_id FROM readings WHERE case_id = ${caseId}::uuid AND fragment_id = from_id OFFSET 0) read
    ON CONFLICT DO NOTHING`;
}

/** An option that an agent weighed and passed over has not been read. */
export function visitedIn({ fragmentIds, ticks }: Playback): string[] {
  const chosen = ticks.flatMap(({ moves }) => moves.flatMap((move) => move.chosen?.fragment ?? []));
  return [...new Set(chosen)].map((index) => fragmentIds[index]);
}
