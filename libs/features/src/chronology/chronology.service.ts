import { Injectable } from '@nestjs/common';
import {
  type Chronology,
  type ChronologyEvent,
  type ChronologyFilter,
  chronologyFilterSchema,
  type EntityRef,
  type PageQuery,
  type ReplyOf,
  REPRINTS_LISTED,
  type routes,
} from '@trails/contracts';
import { Database } from '@trails/database';
import { type CaseGraph, nameKey } from '@trails/graph';
import { leadOf } from '../conversations';
import { type CaseScope, countPeriods, found, numberCursor } from '../core';
import { readPeople } from '../directory';
import { citeFragments } from '../documents';
import { CaseEntities } from '../entities';
import { writeCsv } from '../exports';
import { GraphStore } from '../graphs';
import { inTurns, OffLoop } from '../off-loop';
import { Passages } from '../search';
import { eventsOf } from './case-events';
import { EVENT_COLUMNS, eventRows } from './event-rows';
import { listEventNotes } from './event-note.store';
import { applyNotes } from './events/noted-events';
import { EventList, isNoted, type Line, type Narrowing } from './events/select-events';

const EVENTS_PER_BATCH = 200;

@Injectable()
export class ChronologyService {
  constructor(
    private readonly database: Database,
    private readonly graphs: GraphStore,
    private readonly entities: CaseEntities,
    private readonly passages: Passages,
  ) {}

  @OffLoop()
  async read(scope: CaseScope, query: ChronologyFilter & PageQuery): Promise<Chronology> {
    const { list, entity } = await this.select(scope, query);
    const { lines, next } = await inTurns(scope, list.read(numberCursor(query) ?? 0, query.limit));
    return {
      items: await this.describe(scope, list, lines, query.q),
      nextCursor: next === null ? null : String(next),
      total: list.all.length,
      periods: countPeriods(list.all.map(({ period }) => period)),
      undated: list.countUndated(),
      offset: list.found.offset,
      entity,
    };
  }

  /** The team's own chronology: every pinned event, earliest first. `describeWhen` puts a time into words. */
  @OffLoop()
  async readPinned(scope: CaseScope): Promise<ChronologyEvent[]> {
    const { list } = await this.select(scope, chronologyFilterSchema.parse({ show: 'pinned' }));
    const events: ChronologyEvent[] = [];
    for await (const batch of this.batches(scope, list)) events.push(...batch);
    return events;
  }

  /** The documents' own dates, as plain hits. */
  @OffLoop()
  async readTimeline(
    scope: CaseScope,
    query: PageQuery & { q: string; period?: string },
  ): Promise<ReplyOf<typeof routes.getTimeline>> {
    const span = { since: query.period, until: query.period };
    const { items, nextCursor, total, undated, periods } = await this.read(scope, {
      ...query,
      ...span,
      show: 'documents',
      rows: 'include',
    });
    const hits = items.flatMap(({ fragment, when, further }) =>
      fragment ? { ...fragment, date: when.date, further } : [],
    );
    return { items: hits, nextCursor, total, undated, periods };
  }

  @OffLoop()
  async csv(scope: CaseScope, filter: ChronologyFilter): Promise<AsyncIterable<string>> {
    const { list } = await this.select(scope, filter);
    return writeCsv(EVENT_COLUMNS, eventRows(this.batches(scope, list)));
  }

  private async *batches(scope: CaseScope, list: EventList): AsyncGenerator<ChronologyEvent[]> {
    for (let start: number | null = 0; start !== null;) {
      const page: { lines: Line[]; next: number | null } = await inTurns(
        scope,
        list.read(start, EVENTS_PER_BATCH),
      );
      yield await this.describe(scope, list, page.lines, '');
      start = page.next;
    }
  }

  private async select(
    scope: CaseScope,
    filter: ChronologyFilter,
  ): Promise<{ list: EventList; entity: EntityRef | null }> {
    const graph = await this.graphs.current(scope);
    const events = await eventsOf(graph, scope);
    const notes = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      listEventNotes(tx, scope.caseId),
    );
    const { entity, ...narrowing } = await this.narrow(scope, graph, filter);
    const noted = await inTurns(scope, applyNotes(events, notes));
    return { list: await inTurns(scope, new EventList(events, noted, filter, narrowing).select()), entity };
  }

  private async narrow(
    scope: CaseScope,
    graph: CaseGraph,
    { q, entity: id }: ChronologyFilter,
  ): Promise<Narrowing & { entity: EntityRef | null }> {
    const entities = id === undefined ? undefined : await this.entities.of(scope, graph);
    const entity = entities && found(entities.find(id!), 'entity');
    let passing: Uint8Array | undefined;
    for (const fragments of [
      q && (await this.passages.matching(scope, graph, q)),
      entity && entities.mentions(entity),
    ]) {
      if (!fragments) continue;
      const kept = new Uint8Array(graph.fragmentCount);
      for (const fragment of fragments) kept[fragment] = passing?.[fragment] ?? 1;
      passing = kept;
    }
    const names = entity && entities.spellings(entity).map((spelling) => ` ${nameKey(spelling)} `);
    const passesText = (text: string): boolean =>
      (!q || this.passages.wordsIn(text, q).length > 0) &&
      (!names || names.some((name) => ` ${nameKey(text)} `.includes(name)));
    return {
      passing,
      passesText,
      entity: entity ? { id: entity.id, label: entity.label, type: entity.type } : null,
    };
  }

  private async describe(
    { workspaceId, caseId }: CaseScope,
    { found: events }: EventList,
    lines: Line[],
    q: string,
  ): Promise<ChronologyEvent[]> {
    const idOf = (fragment: number): string => events.graph.fragments.id(fragment);
    const sources = lines.map(({ listed, fragment, reprints }) => {
      const event = isNoted(listed) ? listed.event : listed;
      const copies = (event && events.messages.byFragment[event.fragment]?.copies) ?? [];
      const repeats = [...reprints.map((each) => each.fragment), ...copies.map(leadOf)];
      const note = isNoted(listed) ? listed.note : undefined;
      const id = fragment < 0 ? note?.fragmentId : idOf(fragment);
      return {
        event,
        note,
        id,
        reprintCount: repeats.length,
        reprintIds: repeats.slice(0, REPRINTS_LISTED).map(idOf),
      };
    });
    const [cited, personOf] = await this.database.inWorkspace(
      workspaceId,
      async (tx) =>
        [
          await citeFragments(
            tx,
            caseId,
            sources.flatMap(({ id, reprintIds }) => (id ? [id, ...reprintIds] : [])),
          ),
          await readPeople(
            tx,
            sources.flatMap(({ note }) => note?.editorId ?? []),
          ),
        ] as const,
    );
    const byId = new Map(cited.map((fragment) => [fragment.id, fragment]));

    return sources.flatMap(({ event, note, id, reprintCount, reprintIds }, at) => {
      const fragment = byId.get(id ?? '');
      // Erased since the graph was read.
      if (fragment?.erased) return [];
      const given = event ? { when: event.written.when, ...events.wordsOf(event) } : note?.found;
      return {
        id: event ? events.idOf(event) : note!.id,
        when: note?.when ?? given!.when,
        period: lines[at].listed.period,
        basis: note?.when ? 'analyst' : given?.words ? 'text' : 'document',
        assumptions: (!note?.when && event?.written.assumptions) || [],
        words: given?.words || null,
        quote: given?.quote || null,
        text: note?.text ?? null,
        foundWhen: (note?.when && given?.when) ?? null,
        isPinned: note?.isPinned ?? false,
        isDismissed: note?.isDismissed ?? false,
        edited: note ? { by: personOf(note.editorId), at: note.editedAt.toISOString() } : null,
        fragment: fragment ? this.passages.marked([fragment], q)[0] : null,
        further: (event?.written.entry?.length ?? 1) - 1,
        reprintCount,
        reprints: reprintIds.flatMap((each) => byId.get(each) ?? []),
      };
    });
  }
}
