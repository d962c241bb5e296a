import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { messageOf, readDocument, UnreadableError } from '@trails/documents';
import { buildSegment, type Segment } from '@trails/graph';
import { CliError } from '../cli-error';
import type { Progress } from '../output/progress';
import { count } from '../output/text';
import { Catalog } from './catalog';
import { findFiles } from './find-files';

export interface Unreadable {
  file: string;
  code: string;
  reason: string;
}

export interface Evidence {
  segments: Segment[];
  catalog: Catalog;
  unreadable: Unreadable[];
}

/** Reads all that can be read under the paths, and lists the rest with the reason. */
export async function loadEvidence(paths: string[], progress: Progress, except?: string): Promise<Evidence> {
  const files = findFiles(paths, (message) => progress.say(message)).filter(
    (file) => except === undefined || resolve(file) !== resolve(except),
  );
  const evidence: Evidence = { segments: [], catalog: new Catalog(), unreadable: [] };
  for (const [index, file] of files.entries()) {
    progress.update('Reading files', index, files.length);
    try {
      const document = await readDocument({ name: file, bytes: readBytes(file) });
      if (evidence.catalog.addName(document.id, file) > 1) continue;
      for (const warning of document.warnings) progress.say(`Warning: ${file}: ${warning}`);
      const segment = buildSegment(document);
      evidence.segments.push(segment);
      evidence.catalog.addSegment(segment);
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      evidence.unreadable.push({ file, code: error.code, reason: error.message });
      progress.say(`Not read: ${file}: ${error.message}`);
    }
  }
  const { segments, catalog, unreadable } = evidence;
  if (segments.length === 0) throw new CliError(`No evidence could be read from ${paths.join(', ')}.`);
  const left = unreadable.length > 0 ? `; ${count(unreadable.length, 'file')} could not be read` : '';
  progress.say(`Read ${count(segments.length, 'document')} into ${count(catalog.size, 'fragment')}${left}.`);
  return evidence;
}

function readBytes(file: string): Uint8Array {
  try {
    if (!statSync(file).isFile()) throw new Error('it is not an ordinary file');
    return readFileSync(file);
  } catch (error) {
    throw new UnreadableError('malformed', `The file could not be opened: ${messageOf(error)}`);
  }
}
