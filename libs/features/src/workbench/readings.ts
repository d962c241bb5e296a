import type { Playback } from '@trails/contracts';
import type { SqlTenant } from '@trails/database';

/** Ids that name no fragment of the case are dropped. Needs the case's lock. */
export async function recordReadings(
  { sql }: SqlTenant,
  caseId: string,
  fragmentIds: string[],
): Promise<void> {
  await sql`
    INSERT INTO readings (case_id, fragment_id)
    SELECT case_id, id FROM fragments WHERE case_id = ${caseId}::uuid AND id = ANY(${fragmentIds}::text[])
    ON CONFLICT DO NOTHING`;
}

/** An option that an agent weighed and passed over has not been read. */
export function visitedIn({ fragmentIds, ticks }: Playback): string[] {
  const chosen = ticks.flatMap(({ moves }) => moves.flatMap((move) => move.chosen?.fragment ?? []));
  return [...new Set(chosen)].map((index) => fragmentIds[index]);
}
