import { unsupported } from '../file-names';
import { embeddedObjects, streamsOf } from '../office/compound-file';
import { Enclosures } from '../office/enclosures';
import { oldSheetExtras } from '../sheets/old-extras';
import type { Extraction, SourceFile } from '../types';
import { encrypted } from '../unreadable-error';

/** Outlook shares this container with the old Office formats, and with encrypted files of the new ones. */
export async function read(file: SourceFile): Promise<Extraction> {
  // Other programs give ordinary mail the extension of Outlook's.
  if (/^[\w-]+: /.test(Buffer.from(file.bytes.subarray(0, 80)).toString()))
    return (await import('./mail')).read(file);
  const streams = streamsOf(file.bytes);
  const paths = [...streams.keys()];
  if (paths.some((path) => path.startsWith('__substg1.0_'))) return (await import('./outlook')).read(file);
  if (streams.has('EncryptedPackage')) throw encrypted();
  const workbook = streams.get('Workbook');
  if (!workbook && !streams.has('Book') && !streams.has('WordDocument')) throw unsupported(file.name);

  const enclosures = new Enclosures();
  embeddedObjects(streams).forEach((bytes, at) => enclosures.object(`object ${at + 1}`, bytes));
  if (paths.some((path) => /^(Macros|_VBA_PROJECT_CUR)\//.test(path)))
    enclosures.warn('Its macros were not read.');
  if (streams.has('WordDocument')) return (await import('./old-word')).readOldWord(streams, enclosures);
  return (await import('./workbook')).readCells(
    file.bytes,
    enclosures,
    workbook && oldSheetExtras(workbook, enclosures),
  );
}
