import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, relative, resolve, sep } from 'node:path';
import { type CaseDocument, routes, toBatches, UPLOAD_LIMITS, type UploadFile } from '@trails/contracts';
import { findFiles } from '../evidence/find-files';
import { isIndex } from '../evidence/index-format';
import type { Progress } from '../output/progress';
import type { Remote } from './connection';

export interface Sending {
  sentCount: number;
  documents: CaseDocument[];
  unsent: { name: string; reason: string }[];
}

interface LocalFile {
  path: string;
  name: string;
  content: { size: number };
}

/** Names start at the folder that was given, as when it is dropped on the page, and tell nothing of the disk. */
function listFiles(paths: string[], progress: Progress): LocalFile[] {
  return paths.flatMap((root) =>
    findFiles([root], (message) => progress.say(message))
      .filter((path) => !isIndex(path))
      .map((path) => ({
        path,
        name: relative(dirname(resolve(root)), path).replaceAll(sep, '/'),
        content: { size: sizeOf(path) },
      })),
  );
}

/** A file that cannot be measured cannot be read either, and is reported then. */
function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch {
    return 0;
  }
}

async function load({ path, name, content }: LocalFile): Promise<UploadFile> {
  if (content.size > UPLOAD_LIMITS.fileBytes) {
    throw new Error(`It is larger than the limit of ${UPLOAD_LIMITS.fileBytes / 2 ** 20} MB.`);
  }
  if (!statSync(path).isFile()) throw new Error('It is not a regular file.');
  return { name, content: new Blob([await readFile(path)]) };
}

export async function sendFiles(
  { api }: Remote,
  params: { workspaceId: string; caseId: string },
  paths: string[],
  progress: Progress,
): Promise<Sending> {
  const local = listFiles(paths, progress);
  const sending: Sending = { sentCount: 0, documents: [], unsent: [] };
  for (const batch of toBatches(local)) {
    const files: UploadFile[] = [];
    for (const file of batch) {
      await load(file).then(
        (loaded) => files.push(loaded),
        (error: Error) => sending.unsent.push({ name: file.name, reason: error.message }),
      );
    }
    if (files.length === 0) continue;
    const { documents, skipped } = await api(routes.uploadDocuments, { params, files }).catch(
      (error: unknown) => {
        if (sending.sentCount > 0)
          progress.say(
            `${sending.sentCount} of ${local.length} files are stored. Sending them again adds no copies.`,
          );
        throw error;
      },
    );
    sending.documents.push(...documents);
    for (const { name, reason } of skipped) progress.say(`Not added: ${name}: ${reason}`);
    sending.sentCount += files.length;
    progress.update('Sending', sending.sentCount, local.length);
  }
  return sending;
}
