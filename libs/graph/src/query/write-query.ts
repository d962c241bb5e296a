import { parseQuery } from './parse-query';
import type { TextField } from './query';

/** Any text as one phrase of a search, whatever signs and operators it holds. */
export const phraseQuery = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** The filter for fragments whose field has exactly this value. */
export const exactFilter = (field: TextField, value: string): string => `${field}:=${phraseQuery(value)}`;

/** The hits of a search that also pass a filter. */
export function narrowQuery(q: string, filter: string): string {
  return `${parseQuery(q).kind === 'or' ? `(${q})` : q} ${filter}`.trim();
}
