import { resolve, sep } from 'node:path';
import type { ReadOptions } from '@trails/documents';
import { CliError, UsageError } from '../cli-error';
import { formatOfFile } from '../offline/own-files';
import type { Progress } from '../output/progress';
import { count } from '../output/text';
import { Evidence, type EvidenceContents, type Shortcuts } from './evidence';
import { findFiles } from './find-files';
import { isIndex } from './index-format';
import type { FileOutcome } from './read-files';

/** Files and folders of the command's own, such as its questions. They are not evidence. */
type OwnPaths = (string | undefined)[];

export function isSnapshot(path: string): boolean {
  return formatOfFile(path) === 'pheromone-trails-snapshot';
}

/** Opens one snapshot or one index, or else reads all that can be read under the paths. */
export async function loadEvidence(
  paths: string[],
  progress: Progress,
  own: OwnPaths = [],
  options?: ReadOptions,
): Promise<Evidence> {
  if (paths.length === 1 && isSnapshot(paths[0])) {
    return (await import('../offline/load-snapshot')).loadSnapshot(paths[0], progress);
  }
  if (paths.length === 1 && isIndex(paths[0])) {
    if (options?.ocr !== undefined)
      progress.say('warning: An index is read already. Give the OCR options to `trails index`.');
    return loadIndex(paths[0], progress, own);
  }
  const files = findEvidence(paths, progress, own);
  return gather(paths, await (await import('./read-files')).readFiles(files, progress, options), progress);
}

export function findEvidence(paths: string[], progress: Progress, own: OwnPaths): string[] {
  const isOwn = ownTest(own, paths);
  const index = paths.find((path) => !isOwn(path) && isIndex(path));
  if (index) throw new UsageError(`${index} is an index, so it cannot be read together with other paths.`);
  return findFiles(paths, (message) => progress.say(message)).filter(
    (file) => !isOwn(file) && !isIndex(file),
  );
}

/** Lists what could not be read, with the reason, and keeps the rest. */
export function gather(
  paths: string[],
  outcomes: FileOutcome[],
  progress: Progress,
  shortcuts?: Shortcuts,
): Evidence {
  const { documents, unreadable }: EvidenceContents = { documents: [], unreadable: [] };
  for (const { names, segment, warnings, fault } of outcomes) {
    for (const warning of warnings) progress.say(`Note: ${names[0]}: ${warning}`);
    if (segment) documents.push({ segment, names });
    if (!fault) continue;
    for (const file of names) {
      unreadable.push({ file, ...fault });
      progress.say(`Not read: ${file}: ${fault.reason}`);
    }
  }
  if (documents.length === 0) throw new CliError(`No evidence could be read from ${paths.join(', ')}.`);
  const evidence = new Evidence({ documents, unreadable }, shortcuts);
  const left = unreadable.length > 0 ? `; ${count(unreadable.length, 'file')} could not be read` : '';
  progress.say(
    `Read ${count(documents.length, 'document')} into ${count(evidence.catalog.size, 'fragment')}${left}.`,
  );
  return evidence;
}

async function loadIndex(path: string, progress: Progress, own: OwnPaths): Promise<Evidence> {
  const { outcomes, sources, shortcuts } = (await import('./index-file')).readIndex(path);
  const { describeChanges } = await import('./sources');
  const isOwn = ownTest(
    own,
    sources.paths.map((each) => resolve(sources.folder, each)),
  );
  const changes = describeChanges(sources, isOwn);
  if (changes) throw new CliError(`${path} is out of date: ${changes}. Run \`trails index\` again.`);
  if (!shortcuts) {
    progress.say(`warning: Another release made ${path}, so it opens slowly. Run \`trails index\` again.`);
  }
  const isEvidence = (name: string): boolean => !isOwn(resolve(sources.folder, name));
  if (outcomes.every(({ names }) => names.every(isEvidence))) {
    return gather([path], outcomes, progress, shortcuts);
  }
  const kept = outcomes
    .map((outcome) => ({ ...outcome, names: outcome.names.filter(isEvidence) }))
    .filter(({ names }) => names.length > 0)
    .sort((a, b) => (a.names[0] < b.names[0] ? -1 : 1));
  return gather([path], kept, progress);
}

/** A folder of the command's own that holds one of the `searched` paths hides nothing. */
function ownTest(own: OwnPaths, searched: string[]): (file: string) => boolean {
  const files = own.filter((path) => path !== undefined).map((path) => resolve(path));
  const folders = files
    .map((path) => path + sep)
    .filter((folder) => !searched.some((path) => (resolve(path) + sep).startsWith(folder)));
  return (file) => {
    const path = resolve(file);
    return files.includes(path) || folders.some((folder) => path.startsWith(folder));
  };
}
