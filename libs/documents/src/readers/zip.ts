import { buffer } from 'node:stream/consumers';
import { fromBufferPromise, getFileNameLowLevel, type Entry, type ZipFile } from 'yauzl';
import { unpack } from '../archives/entries';
import { checkExpansion } from '../limits';
import { OfficePackage } from '../office/package';
import { readPackage } from '../office/read-package';
import type { Extraction, SourceFile } from '../types';

interface Listed {
  name: string;
  entry: Entry;
}

/** Office and OpenDocument files are zip files too, so all are checked alike before anything is unpacked. */
export async function read(file: SourceFile): Promise<Extraction> {
  // Names are only ever labels, so one that climbs out of its folder is no reason to refuse the archive.
  const zip = await fromBufferPromise(Buffer.from(file.bytes), { decodeStrings: false });
  const listed: Listed[] = [];
  for await (const entry of zip.eachEntry()) listed.push({ name: nameOf(entry), entry });
  checkExpansion(
    file,
    listed.map(({ entry }) => entry.uncompressedSize),
  );

  const office = new OfficePackage(listed.map(({ name, entry }) => [name, () => contentOf(zip, entry)]));
  const document = await readPackage(office, file);
  if (document) return document;
  return unpack(
    listed.map(({ name, entry }) => ({
      name,
      isEncrypted: entry.isEncrypted(),
      load: () => contentOf(zip, entry),
    })),
  );
}

/** Many programs write names in UTF-8 without saying so. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const utf8Flag = fileNameRaw.toString().includes('\ufffd') ? 0 : 0x800;
  return getFileNameLowLevel(generalPurposeBitFlag | utf8Flag, fileNameRaw, extraFields, false);
}

async function contentOf(zip: ZipFile, entry: Entry): Promise<Uint8Array> {
  return buffer(await zip.openReadStreamPromise(entry));
}
