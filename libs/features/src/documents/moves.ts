import { followId, type GraphEdit } from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { canonicalJson } from '@trails/graph';
import { nextGraphVersion } from '../directory';
import { findCurrentIds } from './fragment.store';
import { insertEdit, listEditsInForce, removeEdit } from './graph-edit.store';

/** From the id of a fragment or a link to the id that its text has today. */
export type Follow = (id: string) => string;

export const followerOf =
  (moves: ReadonlyMap<string, string>): Follow =>
  (id) =>
    followId(id, (end) => moves.get(end));

/** It knows only of the given fragments and links. */
export async function readFollower(tx: Transaction, caseId: string, ids: string[]): Promise<Follow> {
  const ends = [...new Set(ids.flatMap((id) => id.split('~', 2)))];
  return followerOf(await findCurrentIds(tx, caseId, ends));
}

export async function currentIdOf(tx: Transaction, caseId: string, id: string): Promise<string> {
  return (await readFollower(tx, caseId, [id]))(id);
}

export function fragmentsIn(edit: GraphEdit): string[] {
  if (edit.kind === 'merge-names') return edit.via ? [edit.via] : [];
  return 'from' in edit ? [edit.from, edit.to] : 'fragmentIds' in edit ? edit.fragmentIds : [];
}

export function followEdit(edit: GraphEdit, follow: Follow): GraphEdit {
  if (edit.kind === 'merge-names' && edit.via) return { ...edit, via: follow(edit.via) };
  if ('from' in edit) return { ...edit, from: follow(edit.from), to: follow(edit.to) };
  return 'fragmentIds' in edit ? { ...edit, fragmentIds: edit.fragmentIds.map(follow) } : edit;
}

/** Makes each correction of moved text again, in its author's name. Earlier versions keep it as it was. */
export async function moveEdits(tx: Transaction, caseId: string, follow: Follow): Promise<void> {
  for (const row of await listEditsInForce(tx, caseId)) {
    const [typed, prepared] = [row.typed, row.prepared].map((edit) => followEdit(edit as GraphEdit, follow));
    const hasBecomeOne = 'from' in typed && typed.from === typed.to;
    if (hasBecomeOne || canonicalJson(typed) === canonicalJson(row.typed)) continue;
    const version = await nextGraphVersion(tx, caseId);
    await removeEdit(tx, caseId, row.addedIn, version);
    await insertEdit(tx, { ...row, addedIn: version, typed, prepared });
  }
}

/** A new reading has put the text of each of `fromIds` under the id in the same place of `toIds`. */
export interface Moves {
  caseId: string;
  fromIds: string[];
  toIds: string[];
}
