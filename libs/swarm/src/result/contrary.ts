import type { Contrary } from '@trails/contracts';
import { CONTRADICTS } from '@trails/graph';
import { stepsOf, type Chain } from '../terrain/chain';
import type { Terrain } from '../terrain/terrain';

/** Whatever disputes a step of a corridor, whether or not an agent went there. */
export function findContrary(terrain: Terrain, corridors: Chain[]): Contrary[] {
  const { graph } = terrain;
  const fragments = new Set(corridors.flatMap(stepsOf).map(({ place }) => place.fragment));
  return [...fragments].flatMap((fragment) =>
    terrain
      .edges(fragment)
      .filter((edge) => edge.type === CONTRADICTS && terrain.allows(edge.to))
      .map((edge) => {
        const { from, to, reason } = graph.describe(fragment, edge);
        return { fragmentId: to, against: from, kind: 'contradicts' as const, reason };
      }),
  );
}
