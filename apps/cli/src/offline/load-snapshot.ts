import { snapshotSchema } from '@trails/contracts';
import { CliError } from '../cli-error';
import { Evidence } from '../evidence/evidence';
import type { Progress } from '../output/progress';
import { count } from '../output/text';
import { openPack } from './open-pack';
import { readWhole } from './own-files';

/** A case's evidence as the server issued it, with its analysts' corrections. */
export function loadSnapshot(path: string, progress: Progress): Evidence {
  const { header, segments, edits, intact } = openPack(path, readWhole(path), snapshotSchema);
  if (!intact) throw new CliError(`${path} has been changed or cut short. Export it again.`);
  const documents = segments.map((segment) => ({ segment, names: header.names[segment.documentId] ?? [] }));
  const evidence = new Evidence({ documents, unreadable: [], edits, issue: header });
  progress.say(
    `Read a snapshot of ${count(segments.length, 'document')} and ${count(evidence.catalog.size, 'fragment')}.`,
  );
  return evidence;
}
