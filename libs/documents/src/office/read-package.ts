import { unsupported } from '../formats';
import type { Extraction, SourceFile } from '../types';
import type { OfficePackage } from './package';

/** Reads a zip file that is one document. Undefined for one that is only an archive. */
export async function readPackage(file: OfficePackage, source: SourceFile): Promise<Extraction | undefined> {
  const path = file.find(/^(word\/document\d*\.xml|xl\/workbook\.(xml|bin))$/).at(0);
  if (!path) {
    if (file.find(/^(\[content_types]\.xml|mimetype)$/).length > 0) throw unsupported(source.name);
    return undefined;
  }
  file.warnOfPrograms();
  if (path.startsWith('word')) return (await import('../readers/word')).readWord(file, path);
  return (await import('../readers/workbook')).readExcel(file, path, source.bytes);
}
