import type { CaseGraph } from '@trails/graph';

/** A text for a model to read, and the document that it is from. */
export interface Readable {
  text: string;
  documentId: string;
  /** What to add to an offset into `text` to get one into the fragment. */
  shift: number;
  /** Where the fragment's own words begin in `text`. */
  bodyStart: number;
}

const LONGEST_TITLE = 120;
const LONGEST_SOURCE = 60;

/** A passage says "I" or "the firm" for what only its sender or its heading names, so those come before it. */
export function readableOf(
  { fragments }: CaseGraph,
  fragment: number,
  part?: { start: number; end: number },
): Readable {
  const { title, source, text } = fragments.passage(fragment);
  const { documentId } = fragments.segments[fragments.segmentOf[fragment]];
  // Line breaks that only wrap the text are words of their own to a model.
  const body = text.slice(part?.start, part?.end).replace(/\s/g, ' ');
  const heading = title && !body.includes(title) ? `${cutInMiddle(title, LONGEST_TITLE)}. ` : '';
  const author = source && source.length <= LONGEST_SOURCE && !body.includes(source) ? `${source}: ` : '';
  const bodyStart = heading.length + author.length;
  return { text: heading + author + body, documentId, shift: (part?.start ?? 0) - bodyStart, bodyStart };
}

/** A long title begins with its document's name, and ends with the nearest heading. */
function cutInMiddle(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length / 3)} … ${text.slice((-2 * length) / 3)}`;
}
