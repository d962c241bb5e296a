import { buffer } from 'node:stream/consumers';
import { fromBufferPromise, getFileNameLowLevel, type Entry, type ZipFile } from 'yauzl';
import { isClutter } from '../formats';
import { checkExpansion } from '../limits';
import { OfficePackage } from '../office/package';
import { readPackage } from '../office/read-package';
import { fileName } from '../text/clean';
import type { Extraction, SourceFile } from '../types';
import { encrypted, messageOf, UnreadableError } from '../unreadable-error';

const NAMES_IN_WARNING = 5;

interface Listed {
  name: string;
  entry: Entry;
}

/** Word files and workbooks are zip files too, so all are checked alike before anything is unpacked. */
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
    zip,
    listed.filter(({ name }) => !name.endsWith('/') && !name.split('/').some(isClutter)),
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

async function unpack(zip: ZipFile, listed: Listed[]): Promise<Extraction> {
  const children: SourceFile[] = [];
  const leftOut = new Map<string, string[]>();
  for (const { name, entry } of listed) {
    try {
      if (entry.isEncrypted()) throw new Error('protected by a password');
      children.push({ name: fileName(name), bytes: await contentOf(zip, entry) });
    } catch (error) {
      if (!leftOut.get(messageOf(error))?.push(name)) leftOut.set(messageOf(error), [name]);
    }
  }
  const warnings = Array.from(leftOut, ([reason, names]) => {
    const more = names.length > NAMES_IN_WARNING ? ` and ${names.length - NAMES_IN_WARNING} more` : '';
    return `Left out (${reason}): ${names.slice(0, NAMES_IN_WARNING).map(fileName).join(', ')}${more}.`;
  }).slice(0, NAMES_IN_WARNING);
  if (children.length === 0 && listed.some(({ entry }) => entry.isEncrypted())) throw encrypted();
  if (children.length === 0 && warnings.length > 0) throw new UnreadableError('malformed', warnings[0]);
  return { text: '', passages: [], children, warnings };
}
