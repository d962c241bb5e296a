import { snapshotSchema } from '@trails/contracts';
import { CliError } from '../cli-error';
import { Catalog } from '../evidence/catalog';
import type { Evidence } from '../evidence/load-evidence';
import type { Progress } from '../output/progress';
import { count } from '../output/text';
import { openPack } from './open-pack';
import { readWhole } from './own-files';

/** A case's evidence as the server issued it, with its analysts' corrections. */
export function loadSnapshot(path: string, progress: Progress): Evidence {
  const { header, segments, edits, intact } = openPack(path, readWhole(path), snapshotSchema);
  if (!intact) throw new CliError(`${path} has been changed or cut short. Export it again.`);
  const catalog = new Catalog();
  for (const segment of segments) catalog.add(segment, header.names[segment.documentId] ?? []);
  progress.say(
    `Read a snapshot of ${count(segments.length, 'document')} and ${count(catalog.size, 'fragment')}.`,
  );
  return { segments, catalog, unreadable: [], edits, issue: header };
}
