import type { Steps } from '../building/steps';
import type { Entities, Entity } from './entities';
import { ITEMS_PER_STEP } from './judging/take-census';
import { PART } from './reading/cues';

/** Who writes to whom is listed apart, and would otherwise drown what texts say. */
const MAIL_WEIGHT = 0.05;

/** Fewer shared fragments than this may be chance. */
const SURE_COUNT = 3;

export interface Companion {
  entity: Entity;
  /** How many fragments name both. */
  sharedCount: number;
}

/**
 * Who is named with an entity, the most telling first. A fragment counts for less the more it names, so a mail to
 * all staff says little, and so does an entity that is named with everybody.
 */
export function* companionsOf(entities: Entities, entity: Entity): Steps<Companion[]> {
  const found = new Map<Entity, Companion & { weight: number }>();
  for (const fragment of entities.mentions(entity)) {
    const others = entities
      .inFragment(fragment)
      .filter((other) => other !== entity && other.type !== 'other');
    const parties = new Set(entities.inFragment(fragment, PART.sender | PART.recipient));
    for (const [at, other] of others.entries()) {
      const companion = found.get(other) ?? { entity: other, sharedCount: 0, weight: 0 };
      found.set(other, companion);
      companion.sharedCount++;
      companion.weight +=
        (parties.has(entity) && parties.has(other) ? MAIL_WEIGHT / others.length : 1) / others.length;
      if (at % ITEMS_PER_STEP === 0) yield;
    }
  }
  const merit = ({ weight, sharedCount, entity: other }: Companion & { weight: number }): number =>
    (weight * weight * Math.min(sharedCount, SURE_COUNT)) / (other.mentionCount + entity.mentionCount);
  return [...found.values()].sort((left, right) => merit(right) - merit(left));
}

export interface Correspondent {
  entity: Entity;
  /** Messages to it, and from it. */
  sent: number;
  received: number;
}

/** Whom an entity wrote to and heard from, those with most messages first. */
export function* correspondentsOf(entities: Entities, entity: Entity): Steps<Correspondent[]> {
  const found = new Map<Entity, Correspondent>();
  for (const [own, theirs, count] of [
    [PART.sender, PART.recipient, 'sent'],
    [PART.recipient, PART.sender, 'received'],
  ] as const) {
    for (const fragment of entities.mentions(entity, own)) {
      for (const other of entities.inFragment(fragment, theirs)) {
        if (other === entity) continue;
        if (!found.has(other)) found.set(other, { entity: other, sent: 0, received: 0 });
        found.get(other)![count]++;
      }
      yield;
    }
  }
  return [...found.values()].sort((left, right) => right.sent + right.received - left.sent - left.received);
}
