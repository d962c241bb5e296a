import type { CaseGraph } from '@trails/graph';

/** A text for a model to read, and the document that it is from. */
export interface Readable {
  text: string;
  documentId: string;
  /** The offset into the fragment's own text for one into `text`. What was put before it counts as its start. */
  offsetOf: (offset: number) => number;
}

const LONGEST_TITLE = 120;
const LONGEST_SOURCE = 60;
/** An address, a column's name in camel case, or the label of a mail's header. */
const CODED =
  /(?<address>(?<![\w.'-])[\w.'-]{1,64})@[\w.-]+|(?<column>\b(?:[A-Z][a-z]+){2,5}(?=: ))|(?<label>\b(?:From|To|Date|Subject)):/g;
const LABELS: Record<string, string> = {
  From: 'An email sent by',
  To: 'sent to',
  Date: 'sent on',
  Subject: 'about',
};

/** A passage says "I" or "the firm" for what only its sender or its heading names, so those come before it. */
export function readableOf(
  { fragments }: CaseGraph,
  fragment: number,
  part?: { start: number; end: number },
): Readable {
  const { title, source, text, locator } = fragments.passage(fragment);
  const { documentId } = fragments.segments[fragments.segmentOf[fragment]];
  const body = text.slice(part?.start, part?.end);
  const heading = title && !body.includes(title) ? `${cutInMiddle(title, LONGEST_TITLE)}. ` : '';
  // A paged document's source is whoever made the file, such as a printer, and not who speaks.
  const speaks = source && locator.page === undefined && source.length <= LONGEST_SOURCE;
  const author = speaks && !body.includes(source) ? `${source}: ` : '';
  const before = heading + author;
  return {
    text: before + body,
    documentId,
    offsetOf: (offset) => Math.max(0, offset - before.length) + (part?.start ?? 0),
  };
}

/** Small models know sentences, and make little of addresses, column names and line breaks. */
export function inPlainWords({ text, documentId, offsetOf }: Readable): Readable {
  /** For each replacement: where it ends in the new text, and how much longer that has grown. */
  const shifts: [end: number, growth: number][] = [];
  const plain = text.replace(/\s/g, ' ').replace(CODED, (coded: string, ...rest: unknown[]) => {
    const { address, column, label } = rest.at(-1) as Record<string, string | undefined>;
    const words = address?.replace(/[._]/g, ' ') ?? column?.replace(/\B[A-Z]/g, ' $&') ?? LABELS[label!];
    const growth = (shifts.at(-1)?.[1] ?? 0) + words.length - coded.length;
    shifts.push([(rest.at(-3) as number) + coded.length + growth, growth]);
    return words;
  });
  const inText = (offset: number): number =>
    Math.min(text.length, offset - (shifts.findLast(([end]) => end <= offset)?.[1] ?? 0));
  return { text: plain, documentId, offsetOf: (offset) => offsetOf(inText(offset)) };
}

/** A long title begins with its document's name, and ends with the nearest heading. */
function cutInMiddle(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length / 3)} … ${text.slice((-2 * length) / 3)}`;
}
