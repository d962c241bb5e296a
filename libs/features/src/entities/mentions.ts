import type { MentionQuery } from '@trails/contracts';
import { type Entities, type Entity, PART } from '@trails/graph';
import { found } from '../core';
import type { Work } from '../off-loop';

export interface DatedMention {
  fragment: number;
  /** As its source gives it. */
  date: string | undefined;
}

export function* datedMentions({ graph }: Entities, fragments: Iterable<number>): Work<DatedMention[]> {
  const mentions: DatedMention[] = [];
  for (const fragment of fragments) {
    mentions.push({ fragment, date: graph.fragments.passage(fragment).date });
    yield;
  }
  return mentions;
}

/** A time with no zone is ordered as if it were in UTC. */
function instantOf(date: string): number {
  return Date.parse(/T[\d:.]+$/.test(date) ? `${date}Z` : date);
}

/** In time order, with the undated last. */
export function* selectMentions(entities: Entities, entity: Entity, query: MentionQuery): Work<number[]> {
  const own = { sent: PART.sender, received: PART.recipient, all: undefined, text: undefined }[query.part];
  const left = new Set(query.part === 'text' ? entities.mentions(entity, PART.sender | PART.recipient) : []);
  const theirs = own && (PART.sender | PART.recipient) - own;
  const shared =
    query.with && new Set(entities.mentions(found(entities.findEvenIfHidden(query.with), 'entity'), theirs));
  const fragments = entities
    .mentions(entity, own)
    .filter((each) => !left.has(each) && (!shared || shared.has(each)));
  const sign = query.order === 'latest' ? -1 : 1;
  return (yield* datedMentions(entities, fragments))
    .filter(({ date }) => !query.year || date?.startsWith(query.year))
    .map(({ fragment, date }) => ({ fragment, at: date ? sign * instantOf(date) : Number.MAX_SAFE_INTEGER }))
    .sort((one, other) => one.at - other.at)
    .map(({ fragment }) => fragment);
}
