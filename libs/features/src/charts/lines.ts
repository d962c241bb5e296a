import type { ChartLine, EntityRef, Tie } from '@trails/contracts';
import type { CaseGraph, Entity, Line, Sighting } from '@trails/graph';

const SOURCES_PER_TIE = 3;

export function toRef({ id, label, type, qualifier }: Entity): EntityRef {
  return { id, label: qualifier ? `${label} (${qualifier})` : label, type };
}

/** A surname is shown by two passages, one for each bearer. Other repeats only tell the same again. */
export function shownBy({ sighting, repeats }: Line['voices'][number]): Sighting[] {
  return sighting.kind === 'same-surname' ? [sighting, ...repeats] : [sighting];
}

/** A line's voices, by kind and direction. */
export function describeLine(graph: CaseGraph, { one, other, voices, strength, isPartial }: Line): ChartLine {
  const groups = new Map<string, Line['voices']>();
  for (const voice of voices) {
    const { kind, from, relation } = voice.sighting;
    const key = `${kind} ${from.id} ${relation?.label}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(voice);
  }
  // Sixty mails say more of a line than its one best sentence.
  const worthOf = (group: Line['voices']): number =>
    group[0].sighting.kind === 'drawn'
      ? Number.MAX_VALUE
      : group.reduce((sum, { sighting }) => sum + sighting.weight, 0);
  const ranked = [...groups.values()].sort((left, right) => worthOf(right) - worthOf(left));
  const ties = ranked.map((group): Tie => {
    const { kind, from, to, relation } = group[0].sighting;
    const days = group.flatMap(({ sighting }) => sighting.date?.slice(0, 10) ?? []).sort();
    return {
      kind,
      from: from.id,
      to: to.id,
      relation: relation?.label,
      count: group.length,
      first: days.at(0) ?? null,
      last: days.at(-1) ?? null,
      fragmentIds: group
        .slice(0, SOURCES_PER_TIE)
        .flatMap(shownBy)
        .map(({ fragment }) => graph.fragments.id(fragment)),
    };
  });
  return { from: one.id, to: other.id, strength: Math.round(1000 * strength) / 1000, ties, isPartial };
}
