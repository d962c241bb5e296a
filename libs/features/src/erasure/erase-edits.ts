import type { GraphEdit } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { nameKey, splitJoinedBy } from '@trails/graph';
import { appendEdit, blankEdits, listEditsEver } from '../documents';
import { type Erasure, quotes } from '../redaction';

type Merge = Extract<GraphEdit, { kind: 'merge-names' }>;
const MOST_NAMES = 50;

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
 * held: an alias learnt from an erased document must not attach itself to later evidence. What such an edit
 * said of the evidence that remains is said again, in its author's name.
 */
export async function eraseEdits(tx: Transaction, erasure: Erasure): Promise<void> {
  const { caseId, version } = erasure;
  const rows = (await listEditsEver(tx, caseId)).flatMap((row) =>
    row.typed ? { ...row, edit: row.typed } : [],
  );
  const words = (edit: GraphEdit): string[] => [
    ...namesIn(edit),
    ...(edit.kind === 'split-name' && edit.qualifier ? [edit.qualifier] : []),
  ];
  const lost = await erasure.absent(
    rows.flatMap(({ edit }) => words(edit)).filter((name) => erasure.held(name)),
  );
  const isVoid = (edit: GraphEdit): boolean =>
    restsOn(edit, erasure) || namesIn(edit).some((name) => lost.has(name));
  const inForce = rows.filter(({ removedIn }) => removedIn === null);
  const [before, after] = [inForce, inForce.filter(({ edit }) => !isVoid(edit))].map((each) =>
    each.map(({ prepared }) => prepared!),
  );
  const hasLostNamesake = (edit: GraphEdit | null): boolean =>
    edit?.kind === 'merge-names' && !!splitJoinedBy(edit, before) && !splitJoinedBy(edit, after);
  const erased = rows.filter(
    ({ edit, prepared }) =>
      isVoid(edit) || words(edit).some((word) => lost.has(word)) || hasLostNamesake(prepared),
  );
  await blankEdits(
    tx,
    caseId,
    erased.map(({ addedIn }) => addedIn),
    version,
  );

  const merges: (Merge & { authorId: string })[] = [];
  for (const { edit, prepared, authorId } of erased.filter(({ removedIn }) => removedIn === null)) {
    if (edit.kind === 'split-name' && !isVoid(edit))
      await appendEdit(tx, caseId, authorId, { ...edit, qualifier: undefined });
    if (edit.kind !== 'merge-names') continue;
    const isOrphan = hasLostNamesake(prepared);
    merges.push({ ...edit, authorId, ...(isOrphan && { names: edit.names.slice(1), via: undefined }) });
  }
  for (const { authorId, names, via } of joinAcross(merges, lost)) {
    const [first, ...others] = names;
    for (let at = 0; at < others.length; at += MOST_NAMES - 1) {
      const edit: Merge = {
        kind: 'merge-names',
        names: [first, ...others.slice(at, at + MOST_NAMES - 1)],
        via,
      };
      await appendEdit(tx, caseId, authorId, edit);
    }
  }
}

/** The merges without the lost names. Those that only a lost name joined become one. */
function joinAcross<Each extends Merge>(merges: Each[], lost: Set<string>): Each[] {
  const lostKeys = ({ names }: Each): string[] => names.filter((name) => lost.has(name)).map(nameKey);
  let groups: Each[] = [];
  for (const merge of merges) {
    const keys = new Set(lostKeys(merge));
    const joined = [...groups.filter((group) => lostKeys(group).some((key) => keys.has(key))), merge];
    // A namesake is shown by the first name.
    joined.sort((left, right) => Number(!!right.via) - Number(!!left.via));
    groups = [
      ...groups.filter((group) => !joined.includes(group)),
      { ...joined[0], names: joined.flatMap(({ names }) => names) },
    ];
  }
  return groups.map((group) => ({
    ...group,
    names: [...new Set(group.names.filter((name) => !lost.has(name)))],
    via: lost.has(group.names[0]) ? undefined : group.via,
  }));
}
