import { documentId } from '@trails/graph';
import { formatOf } from './formats';
import type { Extraction, ReadDocument, SourceFile } from './types';
import { messageOf, UnreadableError } from './unreadable-error';

/** Reads one file in this process. Whatever is wrong with the file, the error is an `UnreadableError`. */
export async function readDocument(file: SourceFile): Promise<ReadDocument> {
  if (file.bytes.length === 0) throw new UnreadableError('no-text', 'No text found: the file is empty.');
  const { text, passages, links, origin = {}, children = [], warnings = [] } = await extract(file);
  if (passages.length === 0 && children.length === 0) throw new UnreadableError('no-text', 'No text found.');
  for (const passage of passages) {
    if (origin.title) passage.title ??= origin.title;
    if (origin.date) passage.date ??= origin.date;
    if (origin.source) passage.source ??= origin.source;
  }
  return { id: documentId(file.bytes), passages, links, text, origin, children, warnings };
}

async function extract(file: SourceFile): Promise<Extraction> {
  const format = formatOf(file);
  const { read } = await format.load();
  try {
    return await read(file);
  } catch (error) {
    if (error instanceof UnreadableError) throw error;
    throw new UnreadableError(
      'malformed',
      `This file could not be read as ${format.label}: ${messageOf(error)}`,
    );
  }
}
