import { unpack, type ArchiveEntry } from '../archives/entries';
import { SevenZip } from '../archives/seven-zip';
import { checkExpansion } from '../limits';
import type { Extraction, SourceFile } from '../types';
import { encrypted } from '../unreadable-error';

/** tar and 7z. */
export function read(file: SourceFile): Promise<Extraction> {
  return readArchive(file, file.bytes);
}

/** `bytes` is the archive, which `file` may hold in compressed form. */
export async function readArchive(file: SourceFile, bytes: Uint8Array): Promise<Extraction> {
  const archive = await SevenZip.open(
    bytes,
    Buffer.from('7z\xbc', 'latin1').equals(bytes.subarray(0, 3)) ? '7z' : 'tar',
  );
  const listed = archive.list();
  if (!listed) throw encrypted();
  checkExpansion(
    file,
    listed.map(({ size }) => size),
  );
  const leftOut = listed.filter(({ isEncrypted, isLink, size }) => isLink || (isEncrypted && size > 0));
  const { files, faults } = archive.extract(leftOut.map(({ path }) => path));
  const damaged = new Map(
    faults.map((fault) => [fault.slice(fault.indexOf(' : ') + 3), fault.split(' : ')[0]]),
  );
  const entry = (name: string, content: Uint8Array | string, isEncrypted = false): ArchiveEntry => ({
    name,
    isEncrypted,
    load() {
      if (typeof content === 'string') throw new Error(content);
      return content;
    },
  });
  const isLocked = leftOut.some(({ isEncrypted }) => isEncrypted);
  const extraction = await unpack([
    ...Array.from(files, ([name, content]) =>
      isLocked && content.length === 0 ? [] : [entry(name, damaged.get(name) ?? content)],
    ).flat(),
    ...leftOut.map(({ path, isEncrypted }) => entry(path, 'a link, not a file', isEncrypted)),
  ]);
  const fault = faults.find((each) => !files.has(each.slice(each.indexOf(' : ') + 3)));
  if (fault && files.size === 0) throw new Error(`it is damaged or cut short (${fault}).`);
  if (fault) extraction.warnings.push(`The archive is damaged (${fault}), so files may be missing.`);
  return extraction;
}
