import type { Transaction } from '@trails/database';

/** The erasure of some documents of a case. Their fragments' rows are already gone. */
export interface Erasure {
  caseId: string;
  documentIds: string[];
  /** The graph version that it makes. */
  version: number;
  /** Whether a document, fragment or link id rests on an erased document. */
  touches(id: string): boolean;
  /** Whether the erased text held this word or phrase, in any letter case. */
  held(phrase: string): boolean;
  /** Those of the phrases that no remaining fragment holds. */
  absent(phrases: string[]): Promise<Set<string>>;
}

/** Takes erased evidence out of some stored fields, in the erasure's own transaction. */
export type Eraser = (tx: Transaction, erasure: Erasure) => Promise<void>;
