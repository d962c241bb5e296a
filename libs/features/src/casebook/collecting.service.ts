import { Injectable } from '@nestjs/common';
import { CASEBOOK_LIMITS, type EntryChange, locateQuote, type NewEntry } from '@trails/contracts';
import { Database, type Rows, type Transaction } from '@trails/database';
import { type CaseScope, found, Refusal } from '../core';
import { citeFragments, currentIdOf } from '../documents';
import { makeOnce } from '../idempotency';
import { CaseFeed } from '../live';
import {
  countEntries,
  deleteEntry,
  findEntryOf,
  getEntry,
  insertEntry,
  listTags,
  updateEntry,
} from './entry.store';

/** The fragment as it is named today, and the quotation as its source spells it. */
async function readPassage(
  tx: Transaction,
  caseId: string,
  { fragmentId: askedId, quote }: NewEntry,
): Promise<Pick<Rows.CasebookEntry, 'caseId' | 'fragmentId' | 'quote'>> {
  const fragmentId = await currentIdOf(tx, caseId, askedId);
  const { text, erased } = found((await citeFragments(tx, caseId, [fragmentId])).at(0), 'fragment');
  if (erased) throw new Refusal(409, 'This fragment has been erased.');
  if (quote === undefined) return { caseId, fragmentId, quote: null };
  const span = locateQuote(text, quote);
  if (!span)
    throw new Refusal(422, 'The fragment does not hold these words. A quotation must be word for word.');
  return { caseId, fragmentId, quote: text.slice(span.start, span.end) };
}

/** A tag takes the capitals that the case already gives it. */
async function retag(
  tx: Transaction,
  entry: Rows.CasebookEntry,
  { addTags, removeTags }: EntryChange,
): Promise<string[]> {
  const known = addTags.length > 0 ? await listTags(tx, entry.caseId) : [];
  const spellings = new Map([...addTags, ...known].map((tag) => [tag.toLowerCase(), tag]));
  const removed = new Set(removeTags.map((tag) => tag.toLowerCase()));
  const tags = new Set([
    ...entry.tags.filter((tag) => !removed.has(tag.toLowerCase())),
    ...addTags.map((tag) => spellings.get(tag.toLowerCase()) ?? tag),
  ]);
  if (tags.size > CASEBOOK_LIMITS.tags)
    throw new Refusal(422, `An entry takes at most ${CASEBOOK_LIMITS.tags} tags.`);
  return [...tags];
}

/** Changes the casebook, which belongs to all of a case's analysts. */
@Injectable()
export class CollectingService {
  constructor(
    private readonly database: Database,
    private readonly feed: CaseFeed,
  ) {}

  async save(scope: CaseScope, asked: NewEntry): Promise<{ id: string }> {
    const [id] = await this.database.inCase(scope, (tx) =>
      makeOnce(tx, scope, async () => {
        const passage = await readPassage(tx, scope.caseId, asked);
        const known = await findEntryOf(tx, passage);
        if (!known && (await countEntries(tx, scope.caseId)) >= CASEBOOK_LIMITS.entries)
          throw new Refusal(409, `A casebook holds at most ${CASEBOOK_LIMITS.entries} entries.`);
        const entry =
          known ?? (await insertEntry(tx, { ...passage, authorId: scope.userId, editorIds: [], tags: [] }));
        const change = { addTags: asked.tags, removeTags: [] };
        await this.apply(tx, scope, entry, change, known ? 'casebook.edited' : 'casebook.saved');
        return [entry.id];
      }),
    );
    return { id };
  }

  async edit(scope: CaseScope, id: string, change: EntryChange): Promise<void> {
    await this.database.inCase(scope, (tx) =>
      makeOnce(tx, scope, async () => {
        const entry = await getEntry(tx, scope.caseId, id);
        if (change.note && ![change.note.replaces, change.note.text].includes(entry.note))
          throw new Refusal(409, 'Someone has changed this note since you read it.');
        await this.apply(tx, scope, entry, change, 'casebook.edited');
        return [id];
      }),
    );
  }

  async delete(scope: CaseScope, id: string): Promise<void> {
    await this.database.inCase(scope, async (tx) => {
      await deleteEntry(tx, (await getEntry(tx, scope.caseId, id)).id);
      await this.feed.append(tx, scope, 'casebook.removed', id);
    });
  }

  private async apply(
    tx: Transaction,
    scope: CaseScope,
    entry: Rows.CasebookEntry,
    change: EntryChange,
    eventType: string,
  ): Promise<void> {
    await updateEntry(tx, entry.id, {
      tags: await retag(tx, entry, change),
      note: change.note?.text,
      editorIds: [...new Set([...entry.editorIds, scope.userId])],
    });
    await this.feed.append(tx, scope, eventType, entry.id);
  }
}
