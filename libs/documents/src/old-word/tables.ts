/** Where the file's header lists each structure, as [MS-DOC] numbers them in FibRgFcLcb97. */
const SLOTS = {
  ...{ styles: 1, footnoteMarks: 2, footnotes: 3, commentMarks: 4, comments: 5, margins: 11 },
  ...{ runs: 12, paragraphs: 13, fonts: 15, pieces: 33, commenters: 36, endnoteMarks: 46, endnotes: 47 },
  ...{ revisers: 51, lists: 73, listUses: 74 },
};
const FIRST_SLOT = 0x9a;

export type Structure = keyof typeof SLOTS;

/** The three streams of a Word 97 to 2003 file. */
export interface WordStreams {
  main: Buffer;
  table: Buffer;
  data: Buffer;
}

/** With `toEnd`, also what follows it, since the length of the lists leaves out their levels. */
export function structure({ main, table }: WordStreams, name: Structure, toEnd = false): Buffer {
  const [start, length] = [0, 4].map((at) => main.readUInt32LE(FIRST_SLOT + 8 * SLOTS[name] + at));
  return table.subarray(start, toEnd && length > 0 ? undefined : start + length);
}

/** A list of ranges, each with an item of fixed size. */
export function ranges(list: Buffer, itemBytes: number): { start: number; end: number; item: Buffer }[] {
  const count = Math.max(0, Math.floor((list.length - 4) / (4 + itemBytes)));
  return Array.from({ length: count }, (_, at) => {
    const item = 4 * (count + 1) + at * itemBytes;
    return {
      start: list.readUInt32LE(4 * at),
      end: list.readUInt32LE(4 * at + 4),
      item: list.subarray(item, item + itemBytes),
    };
  });
}

/** Reads one value after another. */
export class Cursor {
  constructor(
    private readonly bytes: Buffer,
    private at = 0,
  ) {}

  get hasMore(): boolean {
    return this.at < this.bytes.length;
  }

  take(length: number): Buffer {
    return this.bytes.subarray(this.at, (this.at += length));
  }

  short(): number {
    return this.take(2).readUInt16LE();
  }

  text(): string {
    return this.take(2 * this.short()).toString('utf16le');
  }

  /** A counted table of strings, each followed by the same number of other bytes. */
  texts(): string[] {
    if (!this.hasMore) return [];
    const [, count, extra] = [this.short(), this.short(), this.short()];
    return Array.from({ length: count }, () => {
      const text = this.text();
      this.take(extra);
      return text;
    });
  }
}
