import { isClutter } from '../file-names';
import { fileName } from '../text/clean';
import type { Extraction, SourceFile } from '../types';
import { encrypted, messageOf, UnreadableError } from '../unreadable-error';

const NAMES_IN_WARNING = 5;
const LOCKED = 'protected by a password';

export interface ArchiveEntry {
  name: string;
  isEncrypted: boolean;
  load(): Uint8Array | Promise<Uint8Array>;
}

/** Makes each entry a document. One that cannot be unpacked is named in a warning, and does not stop the rest. */
export async function unpack(entries: Iterable<ArchiveEntry>): Promise<Extraction & { warnings: string[] }> {
  const children: SourceFile[] = [];
  const leftOut = new Map<string, string[]>();
  for (const entry of entries) {
    const { name } = entry;
    if (name.endsWith('/') || name.split('/').some(isClutter)) continue;
    try {
      if (entry.isEncrypted) throw new Error(LOCKED);
      children.push({ name: fileName(name), bytes: await entry.load() });
    } catch (error) {
      if (!leftOut.get(messageOf(error))?.push(name)) leftOut.set(messageOf(error), [name]);
    }
  }
  const warnings = Array.from(leftOut, ([reason, names]) => {
    const more = names.length > NAMES_IN_WARNING ? ` and ${names.length - NAMES_IN_WARNING} more` : '';
    return `Left out (${reason}): ${names.slice(0, NAMES_IN_WARNING).map(fileName).join(', ')}${more}.`;
  }).slice(0, NAMES_IN_WARNING);
  if (children.length === 0 && leftOut.has(LOCKED)) throw encrypted();
  if (children.length === 0 && warnings.length > 0) throw new UnreadableError('malformed', warnings[0]);
  return { text: '', passages: [], children, warnings };
}
