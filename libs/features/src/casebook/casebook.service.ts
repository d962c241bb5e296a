import { Injectable } from '@nestjs/common';
import {
  type CasebookEntry,
  type CasebookIndex,
  type CasebookPage,
  type CasebookQuery,
  type Hypothesis,
  locateQuote,
} from '@trails/contracts';
import { Database, type Transaction } from '@trails/database';
import { MarksService } from '../commons';
import { type CaseScope, toPage, uuidCursor } from '../core';
import { readPeople } from '../directory';
import { citeFragments, currentIdOf } from '../documents';
import { listHypotheses } from '../hypotheses';
import { OffLoop } from '../off-loop';
import { findEntries, listEntryHeads } from './entry.store';
import {
  collectByFragment,
  countTags,
  gatherListings,
  isStance,
  type Listing,
  matches,
  peopleOf,
} from './listings';

const byId = <Item extends { id: string }>(items: Item[]): Map<string, Item> =>
  new Map(items.map((item) => [item.id, item]));

function hypothesesOf(tx: Transaction, caseId: string, listings: Listing[]): Promise<Hypothesis[]> {
  const ids = listings.flatMap(({ marks }) => marks.map(({ hypothesisId }) => hypothesisId));
  return listHypotheses(tx, caseId, [...new Set(ids)]);
}

async function describeListings(
  tx: Transaction,
  caseId: string,
  listings: Listing[],
): Promise<CasebookEntry[]> {
  const saved = await findEntries(
    tx,
    caseId,
    listings.map(({ id }) => id),
  );
  const rows = byId(saved);
  const fragments = byId(
    await citeFragments(
      tx,
      caseId,
      listings.map(({ fragmentId }) => fragmentId),
    ),
  );
  const hypotheses = byId(await hypothesesOf(tx, caseId, listings));
  const personOf = await readPeople(
    tx,
    saved.map(({ authorId }) => authorId),
  );
  return listings.flatMap(({ id, isSaved, fragmentId, tags, marks }): CasebookEntry | [] => {
    const [fragment, row, first] = [fragments.get(fragmentId), rows.get(id), marks.find(isStance)];
    const origin = row
      ? { author: personOf(row.authorId), createdAt: row.createdAt.toISOString() }
      : first && { author: first.author, createdAt: new Date(first.day).toISOString() };
    if (!fragment || !origin) return [];
    return {
      id,
      isSaved,
      fragment,
      quote: row?.quote ? { text: row.quote, span: locateQuote(fragment.text, row.quote) } : null,
      note: row?.note ?? '',
      tags,
      marks: marks.flatMap((mark) => {
        const hypothesis = hypotheses.get(mark.hypothesisId);
        return hypothesis ? { ...mark, hypothesis } : [];
      }),
      ...origin,
    };
  });
}

/** Reads the casebook, with the marks that stand on its fragments. */
@Injectable()
export class CasebookService {
  constructor(
    private readonly database: Database,
    private readonly marks: MarksService,
  ) {}

  @OffLoop()
  async list({ workspaceId, caseId }: CaseScope, query: CasebookQuery): Promise<CasebookPage> {
    const cursor = uuidCursor(query);
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const filter = {
        ...query,
        fragmentId: query.fragmentId && (await currentIdOf(tx, caseId, query.fragmentId)),
      };
      const listings = (await this.listings(tx, caseId)).filter((listing) => matches(listing, filter));
      const rest = listings.filter(({ since }) => !cursor || since < cursor);
      const { items, nextCursor } = toPage(
        rest,
        query,
        ({ since }) => since,
        (listing) => listing,
      );
      return { items: await describeListings(tx, caseId, items), nextCursor, total: listings.length };
    });
  }

  @OffLoop()
  async index({ workspaceId, caseId }: CaseScope): Promise<CasebookIndex> {
    return this.database.inWorkspace(workspaceId, async (tx) => {
      const listings = await this.listings(tx, caseId);
      const personIds = [...new Set(listings.flatMap(peopleOf))];
      const personOf = await readPeople(tx, personIds);
      return {
        tags: countTags(listings),
        people: personIds.map((id) => personOf(id)),
        hypotheses: await hypothesesOf(tx, caseId, listings),
        byFragment: collectByFragment(listings),
      };
    });
  }

  private async listings(tx: Transaction, caseId: string): Promise<Listing[]> {
    return gatherListings(await listEntryHeads(tx, caseId), await this.marks.current(tx, caseId));
  }
}
