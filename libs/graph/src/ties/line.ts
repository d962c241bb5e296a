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
const VOICES_COMPARED = 60;
/** A sentence retells another if they share so many stems, and that is this share of the shorter. */
const RETELLING = { stems: 6, share: 0.55 };

type Voice = Line['voices'][number];

function retells(one: Set<string>, other: Set<string>): boolean {
  let shared = 0;
  for (const term of one) if (other.has(term)) shared++;
  const isSame = shared === one.size && shared === other.size;
  return isSame || shared >= Math.max(RETELLING.stems, RETELLING.share * Math.min(one.size, other.size));
}

/** Folds what is only told again: a message's later passages, reprints, quotations and a signature under every mail. */
function gatherVoices(ranked: Sighting[]): Voice[] {
  const voices: Voice[] = [];
  const byKey = new Map<string, Voice>();
  const compared: { voice: Voice; terms: Set<string> }[] = [];
  for (const sighting of ranked) {
    const { kind, voice: key } = sighting;
    const isText = kind === 'same-sentence' || kind === 'same-passage';
    const terms = isText && ranked.length > 1 ? sighting.terms?.() : undefined;
    const known = byKey.get(key) ?? (terms && compared.find((each) => retells(terms, each.terms))?.voice);
    const voice = known ?? { sighting, repeats: [] };
    byKey.set(key, voice);
    if (terms && compared.length < VOICES_COMPARED) compared.push({ voice, terms });
    if (!known) voices.push(voice);
    else if (isText || kind === 'same-surname') known.repeats.push(sighting);
  }
  return voices.map(underOriginal);
}

/** A retelling weighs what its earliest telling does, and is shown by that. */
function underOriginal(voice: Voice): Voice {
  const { kind } = voice.sighting;
  if (voice.repeats.length === 0 || kind === 'same-surname') return voice;
  const tellings = [voice.sighting, ...voice.repeats];
  const [sighting] = tellings.filter((each) => each.kind === kind).sort(byPlace);
  return { sighting, repeats: tellings.filter((each) => each !== sighting) };
}

export function weighLine(sightings: Sighting[], isPartial: boolean): Line | undefined {
  if (sightings.length === 0) return undefined;
  const ranked = sightings.toSorted((left, right) => right.weight - left.weight || byPlace(left, right));
  const counted = gatherVoices(ranked).sort((left, right) => right.sighting.weight - left.sighting.weight);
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
