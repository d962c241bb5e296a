import type { CaseGraph } from '../case-graph';
import type { Entity } from '../entities/entities';
import type { Sighting } from './sightings';

/** All that ties two entities. */
export interface Line {
  one: Entity;
  other: Entity;
  /** The most telling first, each with the other passages that only repeat it. */
  voices: { sighting: Sighting; repeats: Sighting[] }[];
  /** What the voices come to. It has no upper limit. */
  total: number;
  /** From 0 to 1. */
  strength: number;
  /** The two share more fragments than were read. */
  isPartial: boolean;
}

/** The total at which a line has half the full strength. */
const HALF_STRENGTH = 0.8;
/** Finding a passage's original is the dearest part of a line, and a later voice adds little. */
const CHECKED_FOR_COPIES = 40;

export function weighLine(graph: CaseGraph, sightings: Sighting[], isPartial: boolean): Line | undefined {
  if (sightings.length === 0) return undefined;
  const voices = new Map<string, Line['voices'][number]>();
  const ranked = sightings.toSorted((left, right) => right.weight - left.weight || byPlace(left, right));
  for (const [rank, sighting] of ranked.entries()) {
    const isText = sighting.kind === 'same-sentence' || sighting.kind === 'same-passage';
    const isChecked = isText && ranked.length > 1 && rank < CHECKED_FOR_COPIES;
    const key = isChecked ? String(graph.copies.originalOf(sighting.fragment)) : sighting.voice;
    const voice = voices.get(key);
    if (!voice) voices.set(key, { sighting, repeats: [] });
    else if (sighting.voice === key && isText && sighting.kind === voice.sighting.kind)
      voices.set(key, { sighting, repeats: [voice.sighting, ...voice.repeats] });
    else if (isText || sighting.kind === 'same-surname') voice.repeats.push(sighting);
  }
  const counted = [...voices.values()].sort((left, right) => right.sighting.weight - left.sighting.weight);
  // Each further voice adds less, so that fifty all-staff mails stay behind one private one.
  const total = counted.reduce((sum, { sighting }, rank) => sum + sighting.weight / Math.sqrt(rank + 1), 0);
  const { from: one, to: other } = counted[0].sighting;
  return { one, other, voices: counted, total, strength: total / (total + HALF_STRENGTH), isPartial };
}

/** The earliest first, and so a message's header before its text. */
function byPlace(left: Sighting, right: Sighting): number {
  const [date, otherDate] = [left.date ?? 'undated', right.date ?? 'undated'];
  return date === otherDate ? left.fragment - right.fragment : date < otherDate ? -1 : 1;
}
