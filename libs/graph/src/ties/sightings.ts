import type { TieKind } from '@trails/contracts';
import type { Entity } from '../entities/entities';
import type { Span } from '../text/sentences';
import type { Scene, Sentence } from './scene';

/** One passage's word on two entities. Its span is the words that show it. */
export interface Sighting extends Span {
  fragment: number;
  kind: TieKind;
  /** Who wrote, or whom a drawn relation starts from. For a surname, the one that the passage names. */
  from: Entity;
  to: Entity;
  /** From 0 to 1: how much it tells by itself. */
  weight: number;
  date?: string;
  /** Sightings with the same voice count once. */
  voice: string;
  /** Of the sentences that show it, if any do. */
  terms?: Sentence['terms'];
  relation?: { id: string; label: string };
}

/** What each kind tells where it has two entities to itself. A crowd shares that out. */
export const WORTHS: Record<TieKind, number> = {
  drawn: 3,
  'wrote-to': 0.6,
  'same-row': 0.7,
  'same-sentence': 0.7,
  'same-surname': 0.3,
  'wrote-about': 0.15,
  'same-passage': 0.12,
};

/** The most telling way in which a scene ties the two. */
export function sightingIn(scene: Scene, fragment: number, one: Entity, other: Entity): Sighting | undefined {
  const { message, sentences, named, date, isRow } = scene;
  const sight = (
    kind: TieKind,
    from: Entity,
    crowd: number,
    { start, end, terms }: Span & Partial<Sentence>,
    voice: string,
  ): Sighting => {
    const [to, weight] = [from === one ? other : one, WORTHS[kind] / Math.max(1, crowd)];
    return { fragment, kind, from, to, weight, date, voice, start, end, terms };
  };
  // With the sender it goes no further: a greeting and a signature name two people together in every message.
  if (message?.sender === one || message?.sender === other) {
    const { sender, recipients, recipientCount, header, key } = message;
    const addressee = sender === one ? other : one;
    if (recipients.has(addressee))
      return sight('wrote-to', sender, recipientCount, header ?? { start: 0, end: scene.length }, key);
    const about = sentences.find((sentence) => sentence.named.has(addressee));
    return about && sight('wrote-about', sender, named.size, about, key);
  }
  if (!named.has(one) || !named.has(other)) return undefined;
  const shared = sentences
    .filter((sentence) => sentence.named.has(one) && sentence.named.has(other))
    .sort((left, right) => left.named.size - right.named.size)
    .at(0);
  return shared
    ? sight(isRow ? 'same-row' : 'same-sentence', one, shared.named.size - 1, shared, String(fragment))
    : sight('same-passage', one, named.size - 1, nearestPair(scene, one, other), String(fragment));
}

/** The shortest run of sentences that names both. */
function nearestPair({ sentences, length }: Scene, one: Entity, other: Entity): Span & Partial<Sentence> {
  const naming = sentences.filter(({ named }) => named.has(one) || named.has(other));
  let best: Span & Partial<Sentence> = { start: 0, end: length };
  for (const [at, { named, end, terms }] of naming.entries()) {
    if (at === 0 || named.has(one) === naming[at - 1].named.has(one)) continue;
    if (end - naming[at - 1].start < best.end - best.start)
      best = {
        start: naming[at - 1].start,
        end,
        terms: () => new Set([...naming[at - 1].terms(), ...terms()]),
      };
  }
  return best;
}
