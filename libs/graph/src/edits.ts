import type { GraphEdit } from '@trails/contracts';
import { nameKey } from './names/name-key';

export function editsOfKind<Kind extends GraphEdit['kind']>(
  edits: readonly GraphEdit[],
  kind: Kind,
): Extract<GraphEdit, { kind: Kind }>[] {
  return edits.filter((edit): edit is Extract<GraphEdit, { kind: Kind }> => edit.kind === kind);
}

/** The split whose namesake a merge adds spellings to. With that split undone, they join the name itself. */
export function splitJoinedBy(
  { names, via }: Extract<GraphEdit, { kind: 'merge-names' }>,
  edits: readonly GraphEdit[],
): Extract<GraphEdit, { kind: 'split-name' }> | undefined {
  if (via === undefined) return undefined;
  return editsOfKind(edits, 'split-name').findLast(
    ({ name, fragmentIds }) => name === names[0] && fragmentIds.includes(via),
  );
}

/** Folds the names in an edit. That depends on Unicode tables, so it is done once, before the edit is stored. */
export function prepareEdit(edit: GraphEdit): GraphEdit {
  if (edit.kind === 'merge-names') return { ...edit, names: edit.names.map(nameKey) };
  return edit.kind === 'split-name' ? { ...edit, name: nameKey(edit.name) } : edit;
}
