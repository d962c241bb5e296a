import type { EntityType } from '@trails/contracts';

/** Bits: how a fragment holds an entity. */
export const PART = { named: 1, recipient: 2, sender: 4, subject: 8 };
export const ANY_PART = 15;

/** Bits, above those of `PART`: what one sighting of a spelling says about it. */
export const CUE = {
  person: 1 << 4,
  organisation: 1 << 5,
  place: 1 << 6,
  /** It speaks, decides or owns, as people and organisations do. */
  agent: 1 << 7,
  /** After "the". */
  definite: 1 << 8,
  /** After "a" or a number, as no name is. */
  counted: 1 << 9,
  /** First in its sentence, where any word has a capital. */
  opens: 1 << 10,
  /** As in a headline: it can be a name that is known otherwise, but shows no new one. */
  weak: 1 << 11,
  /** All of a field that holds somebody's name, such as a message's sender. */
  field: 1 << 12,
  /** In the title over running text. */
  title: 1 << 13,
  /** The source of a document that is no message, and so more often a paper than a person. */
  outlet: 1 << 14,
};

const DECLARED_SHIFT = 15;
const DECLARED: EntityType[] = ['person', 'organisation', 'place', 'email', 'phone', 'account', 'address'];

/** The cue of a type that structure settles: a column, or the form of an identifier. */
export const declared = (type: EntityType): number => (DECLARED.indexOf(type) + 1) << DECLARED_SHIFT;

export const declaredIn = (cues: number): EntityType | undefined =>
  cues >> DECLARED_SHIFT === 0 ? undefined : DECLARED[(cues >> DECLARED_SHIFT) - 1];

export const isIdentifier = (type: EntityType | undefined): boolean =>
  type === 'email' || type === 'phone' || type === 'account' || type === 'address';

export type Sight = (spelling: string, cues: number, acronym?: string) => void;
