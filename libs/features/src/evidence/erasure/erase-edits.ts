import type { Fragment, GraphEdit } from '@trails/contracts';
import type { Tenant } from '@trails/database';
import type { Erasure } from '../evidence-hooks';
import { quotes } from '../quotations';
import { phraseFinder, textsOf } from './phrases';

const FRAGMENTS_PER_PAGE = 5000;

function namesIn(edit: GraphEdit): string[] {
  if (edit.kind === 'merge-names') return edit.names;
  if (edit.kind === 'split-name') return [edit.name];
  return edit.kind === 'rate-source' ? [edit.source] : [];
}

function restsOn(edit: GraphEdit, erasure: Erasure): boolean {
  if (edit.kind === 'describe-document') return erasure.touches(edit.documentId);
  if (edit.kind === 'split-name') return edit.fragmentIds.every((id) => erasure.touches(id));
  if (edit.kind === 'draw-link' && quotes(edit.reason, erasure)) return true;
  return 'from' in edit && (erasure.touches(edit.from) || erasure.touches(edit.to));
}

/**
 * Erases the edits that are about the erased documents, and those that use a name which only they
 * held: an alias learnt from an erased document must not attach itself to later evidence.
 */
export async function eraseEdits(tenant: Tenant, erasure: Erasure, version: number): Promise<void> {
  const { caseId } = erasure;
  const rows = await tenant.db.graphEdit.findMany({
    where: { caseId },
    select: { addedIn: true, typed: true },
  });
  const edits = rows.flatMap(({ addedIn, typed }) => (typed ? [{ addedIn, edit: typed as GraphEdit }] : []));
  const suspect = edits.flatMap(({ edit }) => namesIn(edit)).filter((name) => erasure.held(name));
  const lost = await absentFromCase(tenant, caseId, suspect);
  const ids = edits
    .filter(({ edit }) => restsOn(edit, erasure) || namesIn(edit).some((name) => lost.has(name)))
    .map(({ addedIn }) => addedIn);
  await tenant.db.$executeRaw`
    UPDATE graph_edits SET typed = NULL, prepared = NULL, removed_in = coalesce(removed_in, ${version})
    WHERE case_id = ${caseId}::uuid AND added_in = ANY (${ids}::integer[])`;
}

/** The names that no remaining fragment holds. */
export async function absentFromCase({ db }: Tenant, caseId: string, names: string[]): Promise<Set<string>> {
  const absent = new Set(names);
  for (let after: string | undefined = ''; after !== undefined && absent.size > 0;) {
    const page: { id: string; content: unknown }[] = await db.fragment.findMany({
      where: { caseId, id: { gt: after } },
      select: { id: true, content: true },
      orderBy: { id: 'asc' },
      take: FRAGMENTS_PER_PAGE,
    });
    const fragments = page.map((row) => row.content as Fragment);
    const holds = phraseFinder(fragments.flatMap(textsOf));
    for (const name of absent) if (holds(name)) absent.delete(name);
    after = page.at(-1)?.id;
  }
  return absent;
}
