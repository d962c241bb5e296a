import { hash } from 'node:crypto';

/** A link as seen from one of its ends. Its strength can differ from the other end. */
export interface Edge {
  to: number;
  type: string;
  /** Fixed-point, from 0 to 1. */
  strength: number;
  /** The name, term or date that the two ends share, by `type`; otherwise `NO_KEY`. */
  key: number;
  /** Given for a link that somebody declared. Other reasons are worded on demand. */
  reason?: string;
  /** Where the shared name stands in the end that the link leaves, as a position in the corpus; or `NO_KEY`. */
  fromToken: number;
}

export const NO_KEY = -1;

export const SHARED_NAME = 'shared-name';
export const SHARED_SURNAME = 'shared-surname';
export const SHARED_TERM = 'shared-term';
export const SHARED_DATE = 'shared-date';
export const ADJACENT = 'adjacent';
export const CONTRADICTS = 'contradicts';
export const SIMILAR_MEANING = 'similar-meaning';

/** Which of these a fragment has depends on the rest of its case. */
export const DERIVED_LINK_TYPES = [SHARED_NAME, SHARED_SURNAME, SHARED_TERM, SHARED_DATE, SIMILAR_MEANING];
const BUILT_IN_TYPES = [...DERIVED_LINK_TYPES, ADJACENT, CONTRADICTS];
const TYPE_HASH_LETTERS = 10;

/** A link that somebody states, in place of one derived from the text. */
export function statedEdge(to: number, type: string, strength: number, reason: string): Edge {
  return { to, type, strength, key: NO_KEY, fromToken: NO_KEY, reason };
}

export interface LinkEnds {
  from: string;
  to: string;
  type: string;
}

/** Ids enter the ledger for good, past any erasure, so a type that someone typed stands there as a hash. */
export function typeInId(type: string): string {
  if (BUILT_IN_TYPES.includes(type)) return type;
  const bytes = hash('sha256', `link-type ${type}`, 'buffer').subarray(0, TYPE_HASH_LETTERS);
  return `typed-${String.fromCharCode(...bytes.map((byte) => 97 + (byte % 26)))}`;
}

export function isTypeInId(text: string): boolean {
  return BUILT_IN_TYPES.includes(text) || new RegExp(`^typed-[a-z]{${TYPE_HASH_LETTERS}}$`).test(text);
}

export function linkId({ from, to, type }: LinkEnds): string {
  return `${from < to ? `${from}~${to}` : `${to}~${from}`}~${typeInId(type)}`;
}

/** The ids of the documents that a document, fragment or link id rests on. */
export function documentIdsOf(id: string): string[] {
  return id.split('~', 2).map((end) => end.split('-', 1)[0]);
}

/** The `type` is as `typeInId` gives it. */
export function parseLinkId(id: string): LinkEnds | undefined {
  const [from, to, type, ...rest] = id.split('~');
  return type === undefined || rest.length > 0 ? undefined : { from, to, type };
}
