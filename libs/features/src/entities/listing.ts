import type { EntityQuery, EntitySummary } from '@trails/contracts';
import { type Entities, type Entity, nameKey } from '@trails/graph';
import { FRAGMENTS_PER_STEP, type Work } from '../off-loop';

export function summarise({
  id,
  label,
  type,
  qualifier,
  mentionCount,
  typedBy,
  number,
}: Entity): EntitySummary {
  return { id, label, type, qualifier: qualifier ?? null, mentionCount, typedBy, isHidden: number < 0 };
}

/** Untyped names come after all typed ones, since many of them name nothing. */
export function* selectEntities(
  entities: Entities,
  query: Pick<EntityQuery, 'q' | 'type' | 'fragmentId' | 'named'>,
): Work<{ selected: Entity[]; counts: Record<string, number> }> {
  const wanted = nameKey(query.q).toLowerCase();
  const counts: Record<string, number> = {};
  const [typed, untyped]: Entity[][] = [[], []];
  for (const [at, entity] of candidatesFor(entities, query).entries()) {
    if (at % FRAGMENTS_PER_STEP === 0) yield;
    if (query.q && !(wanted && entities.keys(entity).some((key) => key.toLowerCase().includes(wanted))))
      continue;
    const kind = entity.number < 0 ? 'hidden' : entity.type;
    counts[kind] = (counts[kind] ?? 0) + 1;
    if (query.type ? kind === query.type : kind !== 'hidden')
      (kind === 'other' ? untyped : typed).push(entity);
  }
  return { selected: typed.concat(untyped), counts };
}

function candidatesFor(
  entities: Entities,
  { fragmentId, named }: Pick<EntityQuery, 'fragmentId' | 'named'>,
): Entity[] {
  const fragment = fragmentId === undefined ? undefined : entities.graph.indexOf(fragmentId);
  if (fragment === -1) return [];
  if (named !== undefined) return [entities.named(named, fragment) ?? []].flat();
  return fragment === undefined ? entities.all.concat(entities.hidden) : entities.inFragment(fragment);
}
