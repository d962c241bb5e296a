import { burn } from '@kenjiuno/msgreader/lib/Burner';

type Value = string | number | Date | Buffer;
export type Values = Record<number, Value>;

/** Little-endian numbers of one width. */
function words(width: number, ...numbers: number[]) {
  const bytes = Buffer.alloc(width * numbers.length);
  numbers.forEach((number, index) => bytes.writeUIntLE(number, index * width, Math.min(width, 6)));
  return bytes;
}

function stored(value: Value): { type: number; bytes: Buffer } {
  if (typeof value === 'string') return { type: 0x1f, bytes: Buffer.from(value, 'utf16le') };
  if (typeof value === 'number') return { type: 0x03, bytes: words(4, value) };
  if (Buffer.isBuffer(value)) return { type: 0x102, bytes: value };
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value.getTime() - Date.UTC(1601, 0, 1)) * 10_000n);
  return { type: 0x40, bytes };
}

const entriesOf = (values: Values) =>
  Object.entries(values).map(([id, value]) => ({ id: Number(id), ...stored(value) }));

/** Compressed RTF in which every byte is a literal. */
export function packedRtf(rtf: string) {
  const runs = (rtf.match(/[^]{1,8}/g) ?? []).map((run) => `\0${run}`).join('');
  return Buffer.concat([words(4, runs.length + 12, rtf.length, 0x75465a4c, 0), Buffer.from(runs, 'latin1')]);
}

/** The sets of contacts and appointments, and one entry for each long id, which then has the id 0x8000 + its position. */
function nameTable(longIds: number[]) {
  const guid = (set: number) => Buffer.concat([words(4, set, 0), Buffer.from('c000000000000046', 'hex')]);
  const entries = longIds.flatMap((id, index) => [words(4, id), words(2, (id < 0x8200 ? 3 : 4) << 1, index)]);
  return { 2: Buffer.concat([guid(0x62004), guid(0x62002)]), 3: Buffer.concat(entries), 4: Buffer.alloc(4) };
}

const LONG_IDS = [0x8083, 0x8208, 0x820d, 0x820e];
const shortId = (id: number) => (id < 0x8000 ? id : 0x8000 + LONG_IDS.indexOf(id));

export interface Item {
  values: Values;
  recipients?: Values[];
  attachments?: Values[];
}

export function msgFile({ values, recipients = [], attachments = [] }: Item) {
  const entries: Parameters<typeof burn>[0] = [];
  const hex = (number: number, digits: number) => number.toString(16).toUpperCase().padStart(digits, '0');
  const stream = (name: string, bytes: Buffer) =>
    entries.push({ name, type: 2, length: bytes.length, binaryProvider: () => new Uint8Array(bytes) }) - 1;
  const streams = (inner: Values, headerBytes: number) => {
    const all = entriesOf(inner);
    const isFixed = ({ type }: { type: number }) => type === 0x03 || type === 0x40;
    const table = all
      .filter(isFixed)
      .flatMap(({ id, type, bytes }) => [words(2, type, shortId(id), 0, 0), Buffer.concat([bytes], 8)]);
    return [
      stream('__properties_version1.0', Buffer.concat([Buffer.alloc(headerBytes), ...table])),
      ...all
        .filter((each) => !isFixed(each))
        .map(({ id, type, bytes }) => stream(`__substg1.0_${hex(shortId(id), 4)}${hex(type, 4)}`, bytes)),
    ];
  };
  const folder = (name: string, inner: Values) => {
    const children = streams(inner, 8);
    return entries.push({ name, type: 1, length: 0, children }) - 1;
  };
  entries.push({ name: 'Root Entry', type: 5, length: 0 });
  entries[0].children = [
    folder('__nameid_version1.0', nameTable(LONG_IDS)),
    ...streams(values, 32),
    ...recipients.map((inner, index) => folder(`__recip_version1.0_#${hex(index, 8)}`, inner)),
    ...attachments.map((inner, index) => folder(`__attach_version1.0_#${hex(index, 8)}`, inner)),
  ];
  return burn(entries);
}

export function tnefFile({ values, attachments = [] }: Item) {
  const attribute = (level: number, id: number, data: Buffer) =>
    Buffer.concat([
      words(1, level),
      words(4, id, data.length),
      data,
      words(2, data.reduce((sum, byte) => sum + byte, 0) % 65_536),
    ]);
  const list = (inner: Values) => {
    const all = entriesOf(inner).map(({ id, type, bytes }) => {
      const counted = type === 0x03 || type === 0x40 ? [] : [words(4, 1, bytes.length)];
      return Buffer.concat([words(2, type, id), ...counted, bytes, Buffer.alloc(-bytes.length & 3)]);
    });
    return Buffer.concat([words(4, all.length), ...all]);
  };
  return Buffer.concat([
    Buffer.from('789f3e220100', 'hex'),
    attribute(1, 0x69003, list(values)),
    ...attachments.flatMap(({ 0x3701: data, ...inner }) => [
      attribute(2, 0x69002, Buffer.alloc(14)),
      attribute(2, 0x6800f, data as Buffer),
      attribute(2, 0x69005, list(inner)),
    ]),
  ]);
}

/** A heap of one block. The allocation at position n has the id 32 × (n + 1). */
function heap(kind: number, root: number, parts: Buffer[]) {
  const offsets = [12];
  for (const { length } of parts) offsets.push(offsets[offsets.length - 1] + length);
  const head = [words(2, offsets[parts.length]), words(1, 0xec, kind), words(4, root, 0)];
  return Buffer.concat([...head, ...parts, words(2, parts.length, 0, ...offsets)]);
}

function cell({ type, bytes }: ReturnType<typeof stored>, parts: Buffer[]) {
  return type === 0x03 ? bytes : words(4, 32 * parts.push(bytes));
}

function propertyHeap(values: Values, idOf = shortId) {
  const parts: Buffer[] = [Buffer.concat([words(1, 0xb5, 2, 6, 0), words(4, 64)]), Buffer.alloc(0)];
  const records = entriesOf(values).flatMap((entry) => [
    words(2, idOf(entry.id), entry.type),
    cell(entry, parts),
  ]);
  parts[1] = Buffer.concat(records);
  return heap(0xbc, 32, parts);
}

/** A table whose rows all have the first one's columns, eight at most. */
function tableHeap(rows: Values[]) {
  const columns = entriesOf(rows[0]);
  const width = 4 * columns.length;
  const parts: Buffer[] = [
    Buffer.concat([words(1, 0xb5, 4, 4, 0), words(4, 96)]),
    Buffer.concat([
      words(1, 0x7c, columns.length),
      words(2, width, width, width, width + 1),
      words(4, 32, 128, 0),
      ...columns.flatMap(({ id, type }, index) => [words(2, type, id, 4 * index), words(1, 4, index)]),
    ]),
    words(4, ...rows.flatMap((_, index) => [index + 1, index])),
    Buffer.alloc(0),
  ];
  parts[3] = Buffer.concat(
    rows.flatMap((row) => [...entriesOf(row).map((entry) => cell(entry, parts)), words(1, 0xff)]),
  );
  return heap(0x7c, 64, parts);
}

/** A Unicode data file (MS-PST) with one level of folders, and no checksums. A buffer stands for a damaged item. */
export function pstFile(folders: Record<string, (Item | Buffer)[]>) {
  const pieces: Buffer[] = [Buffer.alloc(1024)];
  let size = 1024;
  const write = (bytes: Buffer) => {
    pieces.push(bytes);
    return (size += bytes.length) - bytes.length;
  };
  const blocks: Buffer[] = [];
  const block = (bytes: Buffer, flags = 0) => {
    const id = 4 * (blocks.length + 1) + flags;
    blocks.push(Buffer.concat([words(8, id, write(bytes)), words(2, bytes.length, 1, 0, 0)]));
    return id;
  };
  const nodes = [
    words(8, 97, block(propertyHeap(nameTable(LONG_IDS))), 0, 0),
    words(8, 290, block(propertyHeap({ 0x3001: 'Root' })), 0, 290),
  ];
  const nextId = (kind: number) => 32 * (100 + nodes.length) + kind;
  const subnodes = ({ recipients = [], attachments = [] }: Item) => {
    const inner = attachments.map((values, index) => [0x8005 + 32 * index, block(propertyHeap(values))]);
    if (inner.length > 0) inner.push([0x671, block(tableHeap(inner.map(([id]) => ({ 0x67f2: id }))))]);
    if (recipients.length > 0) inner.push([0x692, block(tableHeap(recipients))]);
    const list = [
      words(1, 2, 0),
      words(2, inner.length, 0, 0),
      ...inner.map(([id, data]) => words(8, id, data, 0)),
    ];
    return inner.length > 0 ? block(Buffer.concat(list), 2) : 0;
  };
  for (const [name, items] of Object.entries(folders)) {
    const folder = nextId(2);
    nodes.push(words(8, folder, block(propertyHeap({ 0x3001: name })), 0, 290));
    for (const item of items) {
      const [data, inner] = Buffer.isBuffer(item)
        ? [block(item), 0]
        : [block(propertyHeap(item.values)), subnodes(item)];
      nodes.push(words(8, nextId(4), data, inner, folder));
    }
  }
  const tree = (entries: Buffer[], kind: number, level = 0): number => {
    const pages: Buffer[] = [];
    for (let at = 0; at < entries.length; at += 15) {
      const held = entries.slice(at, at + 15);
      const page = Buffer.concat(held, 512);
      page.set([held.length, 15, held[0].length, level, 0, 0, 0, 0, kind, kind], 488);
      pages.push(Buffer.concat([held[0].subarray(0, 8), words(8, 0, write(page))]));
    }
    return pages.length > 1 ? tree(pages, kind, level + 1) : pages[0].readUInt32LE(16);
  };
  const [header] = pieces;
  header.write('!BDN\0\0\0\0SM\x17', 'latin1');
  header.writeUInt32LE(tree(nodes, 0x81), 0xe0);
  header.writeUInt32LE(tree(blocks, 0x80), 0xf0);
  header.writeUInt32LE(size, 0xb8);
  return Buffer.concat(pieces);
}
