import type { GraphEdit } from '@trails/contracts';
import { nameKey } from './question/cues';

export function editsOfKind<Kind extends GraphEdit['kind']>(
  edits: readonly GraphEdit[],
  kind: Kind,
): Extract<GraphEdit, { kind: Kind }>[] {
  return edits.filter((edit): edit is Extract<GraphEdit, { kind: Kind }> => edit.kind === kind);
}

/** Folds the names in an edit. That depends on Unicode tables, so it is done once, before the edit is stored. */
export function prepareEdit(edit: GraphEdit): GraphEdit {
  if (edit.kind === 'merge-names') return { ...edit, names: edit.names.map(nameKey) };
  return edit.kind === 'split-name' ? { ...edit, name: nameKey(edit.name) } : edit;
}

/** Edits are stored for good, and builder 1 folded names otherwise: "mara o neill", "n v k trading", "mueller". */
export function upgradeNameKey(key: string): string {
  const spelled = key
    .replace(/(?<=^| )\p{L}(?: \p{L})+(?= |$)/gu, (initials) => initials.replaceAll(' ', '.'))
    .replace(/(?<=^| )([odmn]) (\p{L})/gu, (_, prefix: string, next: string) =>
      `${prefix}'${next}`.toUpperCase(),
    );
  return nameKey(spelled);
}
