import type { CaseDocument, SkippedFile } from '@trails/contracts';
import { isClutter } from '@trails/documents';
import { documentId } from '@trails/graph';
import type { UploadedFile } from './intake';

const REASONS: Record<SkippedFile['code'], string> = {
  erased: 'An admin erased this file from the case, so it cannot be added again.',
  withdrawn: 'This file is in the case already, and is withdrawn. Restore it to bring it back.',
  clutter: 'It is a hidden or system file of its folder. Add it by itself if it is evidence.',
};

/** What a person picked, file or folder, is never clutter: only what came along inside it. */
export function isFolderClutter({ name }: UploadedFile): boolean {
  return name.split('/').slice(1).some(isClutter);
}

/** The files of an upload that added nothing. `documents` are those that the upload named. */
export function skippedAmong(files: UploadedFile[], documents: CaseDocument[]): SkippedFile[] {
  const absent = new Map(
    documents.flatMap(({ id, status }) =>
      status === 'erased' || status === 'withdrawn' ? [[id, status] as const] : [],
    ),
  );
  return files.flatMap((file) => {
    const code = isFolderClutter(file) ? 'clutter' : absent.size > 0 && absent.get(documentId(file.bytes));
    return code ? { name: file.name, code, reason: REASONS[code] } : [];
  });
}
