import type { DuplicateReason } from '@trails/contracts';
import type { Steps } from '../building/steps';
import { wordList } from '../text/word-list';
import { forgetWords, is, isAcronym, WORD } from './english';
import type { Entities, Entity } from './entities';
import { coreOf } from './judging/types';
import { keyOf } from './keys';
import { isIdentifier } from './reading/cues';

export interface LikelyDuplicate {
  /** The one to keep: the fuller name, or else the more mentioned. */
  entity: Entity;
  other: Entity;
  reason: DuplicateReason;
}

/** The most mentioned entities are compared, and the rest only as they rise. */
export const MOST_COMPARED = 20_000;
/** What more entities than this have in common tells nothing. */
const LARGEST_BLOCK = 4;
const SHORTEST_MISSPELT = 6;
const LONGEST_MISSPELT = 40;
const GIVEN_LETTERS = 3;
/** Those that do not begin as their full name does. */
const NICKNAMES = new Map(
  wordList(`bob:robert bill:william dick:richard rick:richard jim:james joe:joseph tom:thomas mike:michael tony:anthony
    ted:edward ed:edward liz:elizabeth beth:elizabeth peggy:margaret maggie:margaret hank:henry jack:john chuck:charles
    larry:lawrence nick:nicholas sue:susan sasha:alexander`).map(
    (pair) => pair.split(':') as [string, string],
  ),
);

/** Two entities are offered where one `has` a sign that the other has or `seeks`. */
type Sign = [reason: DuplicateReason, sign: string, role: 'has' | 'seeks' | 'both'];

/** Pairs that may be one entity, those that bear on most mentions first. */
export function* findDuplicates(entities: Entities): Steps<LikelyDuplicate[]> {
  const blocks = new Map<string, { reason: DuplicateReason; have: Entity[]; seek: Entity[] }>();
  for (const entity of entities.all.slice(0, MOST_COMPARED)) {
    for (const [reason, sign, role] of signsOf(entity)) {
      const block = blocks.get(`${reason} ${sign}`) ?? { reason, have: [], seek: [] };
      blocks.set(`${reason} ${sign}`, block);
      if (role !== 'seeks' && block.have.at(-1) !== entity) block.have.push(entity);
      if (role !== 'has' && block.seek.at(-1) !== entity) block.seek.push(entity);
    }
    yield;
  }
  const pairs = new Map<string, LikelyDuplicate>();
  for (const { reason, have, seek } of blocks.values()) {
    yield;
    if (have.length > LARGEST_BLOCK || seek.length > LARGEST_BLOCK) continue;
    // A surname that several people bear belongs to none of them.
    if (reason === 'short-form' && have.length > 1 && !have.includes(seek[0])) continue;
    for (const entity of have) {
      for (const other of seek) {
        const key = pairKey(entity, other);
        if (!pairs.has(key) && mayBeOne(entity, other, reason)) pairs.set(key, { entity, other, reason });
      }
    }
  }
  forgetWords();
  const weight = ({ entity, other }: LikelyDuplicate): number =>
    Math.min(entity.mentionCount, other.mentionCount);
  return [...pairs.values()].sort((left, right) => weight(right) - weight(left));
}

export const pairKey = (one: Entity, other: Entity): string => [one.id, other.id].sort().join(' ');

function mayBeOne(entity: Entity, other: Entity, reason: DuplicateReason): boolean {
  if (entity === other || entity.label === other.label) return false;
  if (reason === 'address') return true;
  const types = [entity.type, other.type];
  const isStated = [entity, other].every(({ typedBy }) => typedBy === 'structure');
  if (isStated || types.every((type) => type === 'other')) return false;
  const generationOf = ({ label }: Entity): string | undefined =>
    label.split(' ').find((word) => is(word, WORD.generation));
  if (generationOf(entity) && generationOf(other) && generationOf(entity) !== generationOf(other))
    return false;
  if (reason === 'short-form' && entity.type === 'person' && !mayShareGivenName(entity, other)) return false;
  return entity.type === other.type || types.includes('other');
}

/** "Dan" and "Daniel" or "Steve" and "Stephen", but not "Marta" and "Marcus". */
function mayShareGivenName(one: Entity, other: Entity): boolean {
  const [left, right] = [one, other].map(({ label }) => coreOf(label.split(' ')));
  if (left.length < 2 || right.length < 2) return true;
  const [shorter, longer] = [keyOf(left[0]), keyOf(right[0])].sort((a, b) => a.length - b.length);
  return (
    NICKNAMES.get(shorter) === longer ||
    longer.replace('ph', 'v').startsWith(shorter.replace('ph', 'v').replace(/(?<=...)(?:ie|[ey])$/, ''))
  );
}

function* signsOf({ label, type, qualifier }: Entity): Generator<Sign> {
  if (type === 'email')
    yield [
      'address',
      label
        .split('@')[0]
        .toLowerCase()
        .replace(/[^a-z]/g, ''),
      'seeks',
    ];
  if (isIdentifier(type) || qualifier) return;
  const core = coreOf(label.split(' ')).filter((word) => !/^(?:the|for|and|&)$/i.test(word));
  const words = core.map(keyOf);
  const [key, first, last] = [words.join(' '), words[0], words.at(-1)!];
  if (key === '') return;
  yield ['same-words', key.split(' ').sort().join(' '), 'both'];
  if (words.length === 1) {
    yield isAcronym(label) ? ['initials', key, 'seeks'] : ['short-form', key, 'seeks'];
  } else if (type === 'person') {
    yield ['short-form', `${(NICKNAMES.get(first) ?? first).slice(0, GIVEN_LETTERS)} ${last}`, 'both'];
    yield ['short-form', last, 'has'];
    for (const local of [first[0] + last, first + last, last + first[0]]) yield ['address', local, 'has'];
  } else if (type !== 'other') {
    if (words.length > 2) yield ['initials', words.map((word) => word[0]).join(''), 'has'];
    yield ['short-form', `${type} ${key}`, 'seeks'];
    if (is(core.at(-1)!, WORD.trade | WORD.legalForm))
      yield ['short-form', words.length > 2 ? `${type} ${words.slice(0, -1).join(' ')}` : first, 'has'];
    if (type === 'organisation' && words.length > 3)
      yield ['short-form', `${type} ${words.slice(1).join(' ')}`, 'has'];
  }
  if (
    key.length < SHORTEST_MISSPELT ||
    key.length > LONGEST_MISSPELT ||
    core.every((word) => is(word, WORD.common))
  )
    return;
  // Two spellings that are one slip apart are the same once each has lost at most one letter.
  for (let at = 1; at <= key.length; at++)
    yield ['near-spelling', key.slice(0, at) + key.slice(at + 1), 'both'];
}
