import type { CaseGraph } from '@trails/graph';

/** A text for a model to read, and the document that it is from. */
export interface Readable {
  text: string;
  documentId: string;
}

/** A passage often says "he" or "the firm" for what only its heading names. */
export function readableOf({ fragments }: CaseGraph, fragment: number): Readable {
  const { title, text } = fragments.passage(fragment);
  const { documentId } = fragments.segments[fragments.segmentOf[fragment]];
  return { text: title ? `${title}. ${text}` : text, documentId };
}
