import {
  type CaseFileSections,
  type ChartView,
  eventNoteSchema,
  type GraphEdit,
  type SaveSearch,
} from '@trails/contracts';
import type { Transaction } from '@trails/database';
import { importEntries, listEntries } from '../../casebook';
import { findOrInsertRelation, insertChart, listCharts, readRelations } from '../../charts';
import { insertEventNotes, listEventNotes } from '../../chronology';
import type { CaseScope } from '../../core';
import { appendEdit, followEdit, fragmentsIn, listEditsInForce } from '../../documents';
import { insertDecisions, insertRefusedPairs, listDecisions, listRefusedPairs } from '../../entities';
import { insertSavedSearch, listSavedSearches } from '../../search';

/** From the ids of fragments and documents on one side of a case file to those on the other. */
export interface Ids {
  /** Undefined for one that is not carried over. */
  fragment(id: string): string | undefined;
  document(id: string): string | undefined;
}

interface Section<Item> {
  read(tx: Transaction, caseId: string): Promise<Item[]>;
  /** Into a new case, in the name of whoever imports it. */
  write(tx: Transaction, scope: CaseScope, items: Item[]): Promise<unknown>;
  /** For items that name fragments or documents. Undefined leaves the item out. */
  translate?(item: Item, ids: Ids): Item | undefined;
}

function onFragment<Item extends { fragmentId: string | null }>(item: Item, ids: Ids): Item | undefined {
  const fragmentId = item.fragmentId && ids.fragment(item.fragmentId);
  return fragmentId === undefined ? undefined : { ...item, fragmentId };
}

function translateEdit(edit: GraphEdit, ids: Ids): GraphEdit | undefined {
  if (edit.kind === 'describe-document') {
    const documentId = ids.document(edit.documentId);
    return documentId === undefined ? undefined : { ...edit, documentId };
  }
  if (edit.kind === 'split-name') {
    const fragmentIds = edit.fragmentIds.flatMap((id) => ids.fragment(id) ?? []);
    return fragmentIds.length > 0 ? { ...edit, fragmentIds } : undefined;
  }
  return fragmentsIn(edit).every((id) => ids.fragment(id))
    ? followEdit(edit, (id) => ids.fragment(id)!)
    : undefined;
}

function oneByOne<Item>(
  write: (tx: Transaction, scope: CaseScope, item: Item) => Promise<unknown>,
): Section<Item>['write'] {
  return async (tx, scope, items) => {
    for (const item of items) await write(tx, scope, item);
  };
}

/** To carry a feature's work in case files, give it a list in `CaseFileSections` and an entry here. */
const SECTIONS: { [Name in keyof CaseFileSections]: Section<CaseFileSections[Name][number]> } = {
  edits: {
    read: async (tx, caseId) => (await listEditsInForce(tx, caseId)).flatMap(({ typed }) => typed ?? []),
    write: oneByOne((tx, { caseId, userId }, edit) => appendEdit(tx, caseId, userId, edit)),
    translate: translateEdit,
  },
  entityDecisions: {
    read: listDecisions,
    write: (tx, { caseId }, items) => insertDecisions(tx, caseId, items),
  },
  refusedDuplicates: {
    read: listRefusedPairs,
    write: (tx, { caseId }, items) => insertRefusedPairs(tx, caseId, items),
  },
  relations: {
    read: async (tx, caseId) =>
      (await readRelations(tx, caseId)).map(({ from, to, label, fragmentId, date }) => ({
        from,
        to,
        label,
        fragmentId,
        date,
      })),
    write: oneByOne(findOrInsertRelation),
    translate: onFragment,
  },
  charts: {
    read: async (tx, caseId) =>
      (await listCharts(tx, caseId)).map(({ title, note, view }) => ({
        title,
        note,
        view: view as ChartView,
      })),
    write: oneByOne(insertChart),
  },
  events: {
    read: async (tx, caseId) => (await listEventNotes(tx, caseId)).map((note) => eventNoteSchema.parse(note)),
    write: insertEventNotes,
    translate: onFragment,
  },
  searches: {
    read: async (tx, caseId) =>
      (await listSavedSearches(tx, caseId)).map(({ name, q, sort }) => ({
        name,
        q,
        sort: sort as SaveSearch['sort'],
      })),
    write: oneByOne(insertSavedSearch),
  },
  casebook: { read: listEntries, write: importEntries, translate: onFragment },
};

const sections = Object.entries(SECTIONS) as [keyof CaseFileSections, Section<unknown>][];

function translated(section: Section<unknown>, items: unknown[], ids: Ids): unknown[] {
  return items.flatMap((item) => (section.translate ? (section.translate(item, ids) ?? []) : [item]));
}

/** Without the empty ones. */
export async function readSections(
  tx: Transaction,
  caseId: string,
  ids: Ids,
): Promise<Partial<CaseFileSections>> {
  const read: Record<string, unknown[]> = {};
  for (const [name, section] of sections) {
    const items = translated(section, await section.read(tx, caseId), ids);
    if (items.length > 0) read[name] = items;
  }
  return read;
}

export async function writeSections(
  tx: Transaction,
  scope: CaseScope,
  file: Partial<CaseFileSections>,
  ids: Ids,
): Promise<void> {
  for (const [name, section] of sections) {
    const items = translated(section, file[name] ?? [], ids);
    if (items.length > 0) await section.write(tx, scope, items);
  }
}
