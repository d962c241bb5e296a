import type { Locator } from '@trails/contracts';
import type { Passage } from '@trails/graph';
import { readMasthead } from '../metadata/masthead';
import type { Extraction, Origin } from '../types';
import { label, singleLine } from './clean';
import { MAX_PASSAGE_CHARS, MIN_PASSAGE_CHARS, splitSpan, trimmed, type Span } from './split';
import { MAX_RECORD_CHARS, splitRecord } from './split-record';

interface Block extends Span {
  place: Locator;
  heading?: string;
  /** A table row or a record: a passage by itself, never joined. */
  whole?: Passage;
}

export const MAX_WARNINGS = 20;
const BLANK_LINES = /\n\s*\n/g;

/** Collects a document's text in reading order, and cuts it into passages that are slices of that text. */
export class TextBuilder {
  private text = '';
  private endsBlock = true;
  private readonly blocks: Block[] = [];
  private readonly warnings: string[] = [];

  /**
   * Adds running text unchanged, and returns its offset. `place.line` is the line of the file that it starts on.
   * `placeAt` is for text whose place changes on the way.
   */
  prose(text: string, place: Locator = {}, placeAt?: (start: number) => Locator): number {
    const offset = this.append(text);
    let start = 0;
    let counted = 0;
    let { line } = place;
    const ends = [...Array.from(text.matchAll(BLANK_LINES), (match) => match.index), text.length];
    for (const end of ends) {
      for (const piece of splitSpan(text, trimmed(text, start, end))) {
        if (line !== undefined) line += countLines(text.slice(counted, piece.start));
        counted = piece.start;
        const at = placeAt?.(piece.start) ?? (line === undefined ? place : { ...place, line });
        this.blocks.push({ start: offset + piece.start, end: offset + piece.end, place: at });
      }
      start = end;
    }
    return offset;
  }

  /** A heading opens a passage and is the title of those under it. */
  heading(text: string, place: Locator = {}, title: string = text): number {
    const first = this.blocks.length;
    const offset = this.prose(text, place);
    if (this.blocks[first]) this.blocks[first].heading = label(title);
    return offset;
  }

  /** Adds a few words to the passage before them, where they would otherwise stand alone. */
  attach(text: string): number {
    const offset = this.append(text);
    this.blocks[this.blocks.length - 1].end = offset + text.length;
    return offset;
  }

  /** Adds text that belongs to no passage, so that later offsets still match the file. */
  skip(text: string): void {
    this.append(text);
  }

  record(passage: Passage, maxChars = MAX_RECORD_CHARS): number {
    const offset = this.append(passage.text);
    const { length } = passage.text;
    const parts = length > maxChars ? splitRecord(passage) : [{ start: 0, end: length, part: passage }];
    for (const { start, end, part } of parts)
      this.blocks.push({ start: offset + start, end: offset + end, place: passage.locator, whole: part });
    return offset;
  }

  warn(message: string): void {
    if (this.warnings.length < MAX_WARNINGS && !this.warnings.includes(message))
      this.warnings.push(singleLine(message));
  }

  /** `declared` is the file's own metadata; the first lines of its text fill in what that leaves open. */
  finish(declared: Origin = {}): Extraction {
    const found = readMasthead(
      this.text.slice(this.blocks[0]?.start, this.blocks.find((block) => block.whole)?.start),
    );
    const origin = {
      title: declared.title ?? found.title,
      date: declared.date ?? found.date,
      source: declared.source ?? found.source,
    };
    return { text: this.text, passages: this.passages(origin.title), origin, warnings: this.warnings };
  }

  private append(text: string): number {
    if (!text) return this.text.length;
    // Source text that brings its own line ends is kept as it is, so that offsets match the file.
    if (!this.endsBlock && !text.startsWith('\n')) this.text += '\n\n';
    this.text += text;
    this.endsBlock = text.endsWith('\n');
    return this.text.length - text.length;
  }

  private passages(documentTitle?: string): Passage[] {
    let heading: string | undefined;
    let slide: number | undefined;
    return joinShortBlocks(this.blocks).map(({ start, end, place, whole, ...block }) => {
      if (place.slide !== slide) [heading, slide] = [undefined, place.slide];
      if (block.heading) {
        // "Experience" alone would not say whose.
        const isSection = documentTitle && documentTitle !== block.heading;
        heading = isSection ? `${documentTitle} › ${block.heading}` : block.heading;
      }
      const passage = whole ?? { text: this.text.slice(start, end), locator: place };
      passage.locator = { ...place, start, end };
      // A document's notes come after its last heading, without standing under it.
      if (heading && (!place.part || place.slide)) passage.title ??= heading;
      return passage;
    });
  }
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function joinShortBlocks(blocks: Block[]): Block[] {
  const joined: Block[] = [];
  let onlyHeadings = false;
  for (const block of blocks) {
    const last = joined.at(-1);
    if (last && canJoin(last, block, onlyHeadings)) {
      last.end = block.end;
      if (onlyHeadings && block.place.heading) last.place = block.place;
      last.heading = block.heading ?? last.heading;
      onlyHeadings &&= block.heading !== undefined;
    } else {
      joined.push({ ...block });
      onlyHeadings = block.heading !== undefined;
    }
  }
  return joined;
}

function canJoin(last: Block, next: Block, onlyHeadings: boolean): boolean {
  if (last.whole || next.whole || last.place.page !== next.place.page) return false;
  if (last.place.sheetNumber !== next.place.sheetNumber || last.place.slide !== next.place.slide)
    return false;
  if (next.heading !== undefined && !onlyHeadings) return false;
  return (
    last.end - last.start < MIN_PASSAGE_CHARS &&
    next.end - last.start <= MAX_PASSAGE_CHARS + MIN_PASSAGE_CHARS
  );
}
