export const TEXT_FIELDS = ['from', 'to', 'source', 'file', 'type'] as const;
export const DATE_FIELDS = ['before', 'after', 'date'] as const;
export type TextField = (typeof TEXT_FIELDS)[number];
export type DateField = (typeof DATE_FIELDS)[number];

export const QUERY_LIMITS = { length: 2000, clauses: 200, depth: 20, distance: 100, edits: 2 };

export interface FieldClause {
  kind: 'field';
  field: TextField;
  value: string;
  /** The whole value, and not some words of it. */
  isExact: boolean;
}

export type WordClause =
  /** Neighbouring words stay together, because "020 7946 0958" is one number. */
  | { kind: 'words'; text: string }
  | { kind: 'phrase'; text: string }
  | { kind: 'near'; text: string; distance: number }
  | { kind: 'prefix'; text: string }
  | { kind: 'fuzzy'; text: string; edits?: number };

export type Clause = WordClause | FieldClause | { kind: 'date'; field: DateField; period: string };

export type Query = Clause | { kind: 'and' | 'or'; parts: Query[] } | { kind: 'not'; part: Query };

/** A search that cannot be read. The message is for the person who typed it, and quotes none of it. */
export class QueryError extends Error {
  constructor(
    readonly fault: string,
    /** UTF-16 offset into the search. */
    readonly offset: number,
  ) {
    super(`At character ${offset + 1}: ${fault}`);
  }
}

/** In the order typed. With `wanted`, only those that a hit may hold, and not those that it must lack. */
export function clausesOf(query: Query, only?: 'wanted', isNegated = false): Clause[] {
  if ('parts' in query) return query.parts.flatMap((part) => clausesOf(part, only, isNegated));
  if (query.kind === 'not') return clausesOf(query.part, only, !isNegated);
  return only && isNegated ? [] : [query];
}
