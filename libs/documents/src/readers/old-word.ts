import { extractContent } from '../office/add-blocks';
import { comment, margin, noteSign, plainText, type Note } from '../office/blocks';
import type { Enclosures } from '../office/enclosures';
import { Cursor, ranges, structure, type WordStreams } from '../old-word/tables';
import { WordText, type Mark } from '../old-word/text';
import type { Extraction } from '../types';
import { encrypted, UnreadableError } from '../unreadable-error';

const WORD_97 = 0xc1;
const [IS_ENCRYPTED, USES_SECOND_TABLE] = [0x100, 0x200];
/** The file's text is these one after another, and its header gives their lengths. */
const STORIES = [
  'body',
  'footnote',
  'margins',
  'macros',
  'comment',
  'endnote',
  'boxes',
  'marginBoxes',
] as const;
const LENGTHS_AT = 0x4c;
/** Six separators of notes come first, then six headers and footers for each section. */
const MARGINS = ['header', 'header', 'footer', 'footer', 'header', 'footer'] as const;
/** How the record of each type of picture starts. A second identifier makes its first byte 16 more. */
const PICTURES = {
  png: [0x00, 0x6e, 0x1e, 0xf0],
  jpeg: [0xa0, 0x46, 0x1d, 0xf0],
  emf: [0x40, 0x3d, 0x1a, 0xf0],
  wmf: [0x60, 0x21, 0x1b, 0xf0],
};

/** Word 97 to 2003. The libraries for it drop deletions, clause numbers, tables and the authors of comments. */
export function readOldWord(all: Map<string, Buffer>, enclosures: Enclosures): Extraction {
  const streams = wordStreams(all);
  const text = new WordText(streams);
  const extent = (story: (typeof STORIES)[number]): [number, number] => {
    const lengths = STORIES.slice(0, STORIES.indexOf(story) + 1).map((_, at) =>
      streams.main.readUInt32LE(LENGTHS_AT + 4 * at),
    );
    const end = lengths.reduce((sum, length) => sum + length);
    return [end - lengths[lengths.length - 1], end];
  };
  const textOf = (story: (typeof STORIES)[number], range?: { start: number; end: number }): string => {
    const [start, end] = extent(story);
    return plainText(text.blocks(start + (range?.start ?? 0), Math.min(end, start + (range?.end ?? end))));
  };

  const commenters: string[] = [];
  for (const names = new Cursor(structure(streams, 'commenters')); names.hasMore;)
    commenters.push(names.text());
  const marks = new Map<number, Mark>();
  for (const kind of ['footnote', 'endnote', 'comment'] as const) {
    const texts = ranges(structure(streams, `${kind}s`), 0);
    ranges(structure(streams, `${kind}Marks`), kind === 'comment' ? 30 : 2).forEach(({ start, item }, at) => {
      const said = textOf(kind, texts[at]);
      marks.set(
        start,
        kind === 'comment'
          ? { sign: '', note: comment(said, { author: commenters[item.readUInt16LE(20)] }) }
          : { sign: noteSign(kind, at + 1), note: { part: `${kind} ${at + 1}`, text: said } },
      );
    });
  }
  const blocks = text.blocks(...extent('body'), marks);
  const notes: Note[] = [
    { part: 'text box', text: textOf('boxes') },
    ...ranges(structure(streams, 'margins'), 0)
      .slice(6)
      .flatMap((range, at) => margin(MARGINS[at % 6], textOf('margins', range))),
    ...margin('header', textOf('marginBoxes')),
  ];
  for (const stream of [streams.data, streams.main]) addPictures(stream, enclosures);
  return extractContent({ blocks, notes, children: enclosures.children, warnings: enclosures.warnings });
}

function wordStreams(all: Map<string, Buffer>): WordStreams {
  const main = all.get('WordDocument') ?? Buffer.alloc(0);
  if (main.readUInt16LE(2) < WORD_97 - 1)
    throw new UnreadableError('unsupported', 'It is from Word 95 or earlier. Save it as .docx or PDF.');
  const flags = main.readUInt16LE(10);
  if (flags & IS_ENCRYPTED) throw encrypted();
  const table = all.get(flags & USES_SECOND_TABLE ? '1Table' : '0Table');
  if (!table) throw new Error('its table stream is missing.');
  return { main, table, data: all.get('Data') ?? Buffer.alloc(0) };
}

function addPictures(stream: Buffer, enclosures: Enclosures): void {
  for (const [type, [first, ...rest]] of Object.entries(PICTURES)) {
    for (
      let at = stream.indexOf(Buffer.from(rest), 1) - 1;
      at >= 0;
      at = stream.indexOf(Buffer.from(rest), at + 2) - 1
    ) {
      const identifiers = stream[at] - first;
      const end = at + 8 < stream.length ? at + 8 + stream.readUInt32LE(at + 4) : Infinity;
      if ((identifiers !== 0 && identifiers !== 16) || end > stream.length) continue;
      enclosures.picture(type, stream.subarray(at + 25 + identifiers, end));
      at = end - 1;
    }
  }
}
