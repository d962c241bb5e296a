import { resolve } from 'node:path';
import type { GraphEdit } from '@trails/contracts';
import { UnreadableError } from '@trails/documents';
import type { Segment } from '@trails/graph';
import type { Issue } from '@trails/ledger';
import { CliError } from '../cli-error';
import { formatOfFile } from '../offline/own-files';
import type { Progress } from '../output/progress';
import { count } from '../output/text';
import { Catalog } from './catalog';
import { findFiles } from './find-files';
import { readFiles } from './read-files';

export interface Unreadable {
  file: string;
  code: string;
  reason: string;
}

export interface Evidence {
  segments: Segment[];
  catalog: Catalog;
  unreadable: Unreadable[];
  /** Both are present for a snapshot. */
  edits?: GraphEdit[];
  issue?: Issue;
}

/** Reads all that can be read under the paths, and lists the rest with the reason. */
export async function loadEvidence(
  paths: string[],
  progress: Progress,
  except: (string | undefined)[] = [],
): Promise<Evidence> {
  if (paths.length === 1 && formatOfFile(paths[0]) === 'pheromone-trails-snapshot') {
    return (await import('../offline/load-snapshot')).loadSnapshot(paths[0], progress);
  }
  const files = findFiles(paths, (message) => progress.say(message)).filter((file) =>
    except.every((path) => path === undefined || resolve(file) !== resolve(path)),
  );
  const evidence: Evidence = { segments: [], catalog: new Catalog(), unreadable: [] };
  for (const { names, reading } of await readFiles(files, progress)) {
    if (reading instanceof UnreadableError) {
      for (const file of names) {
        evidence.unreadable.push({ file, code: reading.code, reason: reading.message });
        progress.say(`Not read: ${file}: ${reading.message}`);
      }
      continue;
    }
    for (const warning of reading.warnings) progress.say(`Note: ${names[0]}: ${warning}`);
    if (!reading.segment) continue;
    evidence.segments.push(reading.segment);
    evidence.catalog.add(reading.segment, names);
  }
  const { segments, catalog, unreadable } = evidence;
  if (segments.length === 0) throw new CliError(`No evidence could be read from ${paths.join(', ')}.`);
  const left = unreadable.length > 0 ? `; ${count(unreadable.length, 'file')} could not be read` : '';
  progress.say(`Read ${count(segments.length, 'document')} into ${count(catalog.size, 'fragment')}${left}.`);
  return evidence;
}
