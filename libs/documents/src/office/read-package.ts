import { unsupported } from '../file-names';
import type { Extraction, SourceFile } from '../types';
import type { OfficePackage } from './package';

const MAIN_PART = /^(word\/document\d*\.xml|xl\/workbook\.(xml|bin)|ppt\/presentation\.xml)$/;

/** Reads a zip file that is one document. Undefined for one that is only an archive. */
export async function readPackage(file: OfficePackage, source: SourceFile): Promise<Extraction | undefined> {
  const path = file.find(MAIN_PART).at(0);
  const isOpenDocument =
    file.find(/^(mimetype|meta-inf\/manifest\.xml)$/).length > 0 &&
    file.find(/^(content\.xml|encrypted-package)$/).length > 0;
  file.warnOfPrograms();
  if (isOpenDocument) return (await import('../readers/open-document')).readOpenDocument(file, source);
  if (path?.startsWith('word')) return (await import('../readers/word')).readWord(file, path);
  if (path?.startsWith('ppt')) return (await import('../readers/slides')).readSlides(file, path);
  if (path) return (await import('../readers/workbook')).readExcel(file, path, source.bytes);
  if (file.find(/^(\[content_types]\.xml|mimetype)$/).length > 0) throw unsupported(source.name);
  return undefined;
}
