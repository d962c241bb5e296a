import { parse, utils, write } from 'cfb';
import type { SourceFile } from '../types';

const SIGNATURE = 0xd0cf11e0;
const STREAM = 2;

export function view(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The streams of the container that Outlook and the old Office formats share, by their paths below its root. */
export function streamsOf(bytes: Uint8Array): Map<string, Buffer> {
  const { FileIndex, FullPaths } = parse(view(bytes));
  const streams = new Map<string, Buffer>();
  FileIndex.forEach(({ type, content }, index) => {
    if (type !== STREAM) return;
    const data = content instanceof Uint8Array ? view(content) : Buffer.from(content ?? []);
    streams.set(FullPaths[index].slice(FullPaths[0].length), data);
  });
  return streams;
}

/** The file that an embedded object stands for. Undefined for an object that only its own program can open. */
export function unwrapObject(object: SourceFile): SourceFile | undefined {
  if (object.bytes.length < 4 || view(object.bytes).readUInt32BE() !== SIGNATURE) return object;
  const streams = streamsOf(object.bytes);
  const stem = object.name.replace(/\.bin$/, '');
  const isDocument = [...streams.keys()].some((path) =>
    /^(WordDocument|Workbook|Book|__substg.*)$/.test(path),
  );
  if (isDocument) return { name: stem, bytes: object.bytes };
  const packaged = streams.get('\x01Ole10Native');
  if (packaged) return packagedFile(packaged.subarray(4));
  const bytes = streams.get('Package') ?? streams.get('package_stream') ?? streams.get('CONTENTS');
  return bytes && { name: stem, bytes };
}

/** Old Word and Excel files keep each embedded object as a folder of streams. Gives each as a container of its own. */
export function embeddedObjects(streams: Map<string, Buffer>): Buffer[] {
  const objects = new Map<string, ReturnType<typeof utils.cfb_new>>();
  for (const [path, bytes] of streams) {
    const [folder] = /^(?:ObjectPool\/|MBD)[^/]+\//.exec(path) ?? [];
    if (!folder) continue;
    const object = objects.get(folder) ?? utils.cfb_new();
    objects.set(folder, object);
    utils.cfb_add(object, path.slice(folder.length), bytes);
  }
  return Array.from(objects.values(), (object) => write(object, { type: 'buffer' }) as Buffer);
}

/** A file dropped into a document: two bytes, its name, its path, four bytes, a counted path, and its counted bytes. */
export function packagedFile(data: Buffer): SourceFile | undefined {
  if (data.readUInt16LE() !== 2) return undefined;
  const nameEnd = data.indexOf(0, 2);
  const counted = data.indexOf(0, nameEnd + 1) + 5;
  const start = counted + 4 + data.readUInt32LE(counted) + 4;
  return {
    name: data.toString('latin1', 2, nameEnd).replace(/^.*\\/, ''),
    bytes: data.subarray(start, start + data.readUInt32LE(start - 4)),
  };
}
