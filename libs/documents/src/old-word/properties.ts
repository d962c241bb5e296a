import { Cursor, ranges, structure, type WordStreams } from './tables';

const CODES = {
  ...{ deleted: 0x0800, inserted: 0x0801, deleter: 0x4863, bold: 0x0835, struck: 0x0837, hidden: 0x083c },
  ...{ dataAt: 0x6a03, symbol: 0x6a09, font: 0x4a4f, inTable: 0x2416, endsRow: 0x2417, level: 0x260a },
  ...{ list: 0x460b, outline: 0x2640, headerRow: 0x3404, cells: 0xd608, moreAt: 0x6646 },
  ...{ depth: 0x6649, endsInnerCell: 0x244b, endsInnerRow: 0x244c },
};
const NAMES = new Map(Object.entries(CODES).map(([name, code]) => [code, name as keyof typeof CODES]));
/** The size of a property's value, by the top three bits of its code. 0 where a count comes first. */
const VALUE_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];
const PAGE_BYTES = 512;
const TITLE = 62;
const MAX_ANCESTORS = 20;

export type Properties = Partial<Record<Exclude<keyof typeof CODES, 'cells'> | 'style', number>> & {
  /** For each cell of the row that ends here, whether it is merged with the one above. */
  merges?: boolean[];
};

function parse(list: Buffer): Properties {
  const properties: Properties = {};
  for (let at = 0; at + 2 < list.length;) {
    const code = list.readUInt16LE(at);
    const name = NAMES.get(code);
    const fixed = VALUE_BYTES[code >> 13];
    const size = fixed || 1 + (name === 'cells' ? list[at + 2] + 256 * list[at + 3] : list[at + 2]);
    const value = list.subarray(at + 2, (at += 2 + size));
    if (value.length !== size) break;
    if (name === 'cells') {
      const first = 3 + 2 * (value[2] + 1);
      properties.merges = Array.from(
        { length: value[2] },
        (_, cell) => (value[first + 20 * cell] & 0x60) === 0x20,
      );
    } else if (name) properties[name] = value.readUIntLE(0, size);
  }
  return properties;
}

/** The properties of runs or of paragraphs, by their offset in the main stream. */
export class PropertyIndex {
  private readonly spans: { end: number; properties: Properties }[] = [];

  constructor(streams: WordStreams, kind: 'runs' | 'paragraphs') {
    const pages = new Set(
      ranges(structure(streams, kind), 4).map(({ item }) => item.readUInt32LE() * PAGE_BYTES),
    );
    for (const start of pages) {
      const page = streams.main.subarray(start, start + PAGE_BYTES);
      const [count, itemBytes] = [page[PAGE_BYTES - 1], kind === 'runs' ? 1 : 13];
      for (const { end, item } of ranges(page.subarray(0, 4 + count * (4 + itemBytes)), itemBytes)) {
        const stored = page.subarray(2 * item[0]);
        const read = (): Properties =>
          kind === 'runs' ? parse(stored.subarray(1, 1 + stored[0])) : ofParagraph(stored, streams.data);
        this.spans.push({ end, properties: item[0] === 0 ? {} : read() });
      }
    }
  }

  at(offset: number): { end: number; properties: Properties } {
    let [low, high] = [0, this.spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.spans[middle].end <= offset) low = middle + 1;
      else high = middle;
    }
    return this.spans.at(low) ?? { end: Infinity, properties: {} };
  }
}

function ofParagraph(stored: Buffer, data: Buffer): Properties {
  const list = stored[0] > 0 ? stored.subarray(1, 2 * stored[0]) : stored.subarray(2, 2 + 2 * stored[1]);
  if (list.length < 2) return {};
  const own = parse(list.subarray(2));
  // Those of a wide table's row do not fit in a page.
  const more = own.moreAt === undefined ? undefined : new Cursor(data, own.moreAt);
  return { style: list.readUInt16LE(), ...own, ...(more && parse(more.take(more.short()))) };
}

/** What each paragraph style sets or inherits. */
export function styleProperties(streams: WordStreams): Properties[] {
  const cursor = new Cursor(structure(streams, 'styles'));
  if (!cursor.hasMore) return [];
  const head = cursor.take(cursor.short());
  const styles = Array.from({ length: head.readUInt16LE() }, () => {
    const style = cursor.take(cursor.short());
    if (style.length < 4 || (style[2] & 0xf) !== 1) return undefined;
    const rest = new Cursor(style, head.readUInt16LE(2));
    rest.text();
    rest.take(2);
    const own = rest.hasMore ? parse(rest.take(rest.short()).subarray(2)) : {};
    const builtIn = style.readUInt16LE() & 0xfff;
    if ((builtIn >= 1 && builtIn <= 9) || builtIn === TITLE) own.outline = 0;
    return { own, base: style.readUInt16LE(2) >> 4 };
  });
  const inherited = (at: number, depth: number): Properties => {
    const style = styles.at(at);
    return style && depth < MAX_ANCESTORS ? { ...inherited(style.base, depth + 1), ...style.own } : {};
  };
  return styles.map((_, at) => inherited(at, 0));
}
