import type { Passage } from '@trails/graph';
import { MAX_PASSAGE_CHARS, MIN_PASSAGE_CHARS, trimmed, type Span } from '../text/split';
import { countLines } from '../text/text-builder';
import type { Extraction } from '../types';

/** Who wrote or said something, when and to whom. */
export type Voice = Pick<Passage, 'source' | 'date' | 'title' | 'recipients' | 'thread' | 'isQuoted'>;

/** A voice has the text from `start` to the start of the next turn. */
export interface Turn {
  start: number;
  voice: Voice;
}

/** The part of a passage that lies within one turn. */
export interface Piece extends Span {
  passage: Passage;
  voice: Voice;
}

/** One list of pieces for each passage. The turns are in order, and the first starts at 0. */
export function cutAtTurns({ text, passages }: Extraction, turns: Turn[]): Piece[][] {
  let turn = 0;
  const endOfTurn = (): number => turns[turn + 1]?.start ?? Infinity;
  return passages.map((passage) => {
    const { start: first = 0, end: last = 0 } = passage.locator;
    const pieces: Piece[] = [];
    for (let start = first; start < last;) {
      while (endOfTurn() <= start) turn++;
      const end = isRow(passage) ? last : Math.min(last, endOfTurn());
      const span = trimmed(text, start, end);
      if (span.end > span.start) pieces.push({ ...span, passage, voice: turns[turn].voice });
      start = end;
    }
    return pieces;
  });
}

/** A scrap that a cut left over, such as a signature, goes back to its neighbour in the same voice. */
export function joinScraps(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const [index, piece] of pieces.entries()) {
    const last = joined.at(-1);
    const endsTurn = (pieces[index + 1] ?? piece).voice !== piece.voice;
    if (last?.voice === piece.voice && fit(last, piece) && (isShort(last) || (endsTurn && isShort(piece)))) {
      last.end = piece.end;
    } else joined.push({ ...piece });
  }
  return joined;
}

export function isShort({ start, end }: Span): boolean {
  return end - start < MIN_PASSAGE_CHARS;
}

/** Whether two neighbours can be one passage. */
export function fit(first: Piece, second: Piece): boolean {
  return (
    !isRow(first.passage) &&
    !isRow(second.passage) &&
    first.passage.title === second.passage.title &&
    second.end - first.start <= MAX_PASSAGE_CHARS + MIN_PASSAGE_CHARS
  );
}

export function toPassage(text: string, { start, end, passage, voice }: Piece): Passage {
  const locator = { ...passage.locator, start, end };
  if (locator.line !== undefined) locator.line += countLines(text.slice(passage.locator.start, start));
  // A row keeps the date in its own cells, and a section its heading.
  return { ...definedOf(voice), ...definedOf(passage), text: text.slice(start, end), locator };
}

function definedOf(fields: Partial<Passage>): Partial<Passage> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

function isRow({ fields, locator }: Passage): boolean {
  return fields !== undefined || locator.row !== undefined;
}
