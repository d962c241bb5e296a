import type { ReadOptions, SourceFile } from '../types';
import type { UnreadableCode } from '../unreadable-error';

/** Asks for a file to be read or, with `page`, for one page to be drawn. */
export interface Task {
  file: SourceFile;
  page?: number;
  options?: ReadOptions;
  memoryBytes: number;
}

export type Report =
  | { kind: 'page'; done: number; total: number }
  | { kind: 'done'; result: unknown; residentBytes: number }
  | { kind: 'unreadable'; code: UnreadableCode; message: string; residentBytes: number };

/** How a reader's process ends itself when it passes its cap on memory. */
export const MEMORY_SIGNAL = 'SIGUSR2';
