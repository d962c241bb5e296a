import { Injectable } from '@nestjs/common';
import type { Rows, Transaction } from '@trails/database';
import type { Reading } from '@trails/documents';
import { avoidIds, buildSegment, encodeSegment, type Segment, segmentFragments } from '@trails/graph';
import { moveEntries } from '../../casebook';
import { moveRelations } from '../../charts';
import { moveEventNotes } from '../../chronology';
import { nextGraphVersion, updateCase } from '../../directory';
import {
  addWarning,
  encodeBoxes,
  followerOf,
  type FragmentRow,
  isCopy,
  isSuperseded,
  moveEdits,
  readFragmentRows,
  replaceFragments,
  segmentIdOf,
  updateDocuments,
} from '../../documents';
import { BlobStore, removeBlobs } from '../../files';
import { moveComments } from '../../teamwork';
import { moveReadings } from '../../workbench';
import { findSuccessors } from './successors';

/** Each rewrites rows that name a fragment. What cannot be rewritten, as the ledger, follows when it is read. */
const MOVERS = [moveComments, moveEntries, moveEventNotes, moveReadings, moveRelations];

/** For every id that the document has ever had, the position of its text in the new reading. */
function placesOf(rows: FragmentRow[], segment: Segment): Map<string, number | undefined> {
  const named = rows.filter((row) => !isCopy(row));
  const sought = named.filter(({ currentId }) => !currentId);
  const successors = findSuccessors(
    sought.map(({ fragment }) => fragment),
    segmentFragments(segment),
  );
  const places = new Map(sought.map(({ id }, at) => [id, successors[at]]));
  for (const { id, currentId } of named) if (currentId) places.set(id, places.get(currentId));
  return places;
}

/**
 * Stores a new reading of a document that has one. The earlier segment stays, for the versions and runs that had
 * it, and what analysts did to a passage follows its text.
 */
@Injectable()
export class Rereading {
  constructor(private readonly blobs: BlobStore) {}

  async save(tx: Transaction, document: Rows.Document, reading: Reading): Promise<void> {
    const { caseId, id, rereadIn } = document;
    await removeBlobs(tx, caseId, [id], 'boxes');
    if (reading.boxes) await this.blobs.put(tx, caseId, 'boxes', [[id, encodeBoxes(reading.boxes)]]);

    // A mailbox has no text of its own.
    const read = reading.segment ?? buildSegment({ id, passages: [] });
    const rows = await readFragmentRows(tx, caseId, id);
    const places = placesOf(rows, read);
    const segment = avoidIds(read, (own, position) => places.has(own) && places.get(own) !== position);
    const bytes = encodeSegment(segment);
    const stored = await this.blobs.fetch(document, 'segment', [segmentIdOf(id, rereadIn.at(-1))]);
    if ([...stored.values()].some((earlier) => Buffer.compare(earlier, bytes) === 0)) return;

    const fragments = segmentFragments(segment);
    const moves = new Map<string, string>();
    for (const [from, place] of places) {
      if (place !== undefined && fragments[place].id !== from) moves.set(from, fragments[place].id);
    }
    const version = await nextGraphVersion(tx, caseId);
    await updateDocuments(tx, caseId, [id], { rereadIn: { push: version } });
    await this.blobs.put(tx, caseId, 'segment', [[segmentIdOf(id, version), bytes]]);
    await replaceFragments(tx, { caseId, documentId: id, version }, { earlier: rows, fragments, moves });
    await this.moveWork(tx, caseId, version, moves);

    const lost = rows.filter((row) => !isSuperseded(row) && places.get(row.id) === undefined).length;
    if (lost > 0) {
      await addWarning(
        tx,
        document,
        `Passages of the earlier reading that this one lacks: ${lost}. Old runs keep them, and any marks and links on them no longer count.`,
      );
    }
  }

  private async moveWork(
    tx: Transaction,
    caseId: string,
    version: number,
    moves: Map<string, string>,
  ): Promise<void> {
    await updateCase(tx, caseId, { movedIn: version });
    if (moves.size === 0) return;
    await moveEdits(tx, caseId, followerOf(moves));
    for (const move of MOVERS)
      await move(tx, { caseId, fromIds: [...moves.keys()], toIds: [...moves.values()] });
  }
}
