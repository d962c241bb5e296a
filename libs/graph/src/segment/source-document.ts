import { hash } from 'node:crypto';
import type { CaseFile, Locator } from '@trails/contracts';

export interface Passage {
  text: string;
  locator: Locator;
  key?: string;
  title?: string;
  date?: string;
  source?: string;
  recipients?: string[];
  thread?: string;
  /** Quoted or forwarded. `source` and `date` are then those of its own author. */
  isQuoted?: boolean;
  reliability?: number;
  kind?: string;
  topic?: string;
  /** A table row's cells, all of them. They are indexed in place of `text`. */
  fields?: [column: string, value: string][];
}

export interface SourceDocument {
  id: string;
  passages: Passage[];
  /** The ends are passage keys. */
  links?: CaseFile['links'];
}

/** File names play no part, so the same bytes under two names are one document. */
export function documentId(bytes: Uint8Array): string {
  return hash('sha256', bytes).slice(0, 20);
}
