import { Injectable } from '@nestjs/common';
import type { ReplyOf, routes } from '@trails/contracts';
import { type CaseGraph, compareText, TextSearch } from '@trails/graph';
import { type CaseScope, pageOfList } from '../core';
import { GraphStore } from '../graphs';
import { FRAGMENTS_PER_STEP, inTurns, OffLoop, oncePerGraph, type Work } from '../off-loop';
import { type FilterQuery, SearchService } from '../search';

type Timeline = ReplyOf<typeof routes.getTimeline>;

interface Entry {
  index: number;
  date: string;
  further: number;
}

interface Entries {
  entries: Entry[];
  undated: number;
}

interface Dating {
  /** By fragment. */
  dates: (string | undefined)[];
  isRow: Uint8Array;
}

/** Reading a passage costs more than all the rest, so each is read once and not at every change of filter. */
function* readDating({ fragments }: CaseGraph): Work<Dating> {
  const dating: Dating = { dates: [], isRow: new Uint8Array(fragments.count) };
  for (let index = 0; index < fragments.count; index++) {
    if (index % FRAGMENTS_PER_STEP === 0) yield;
    const { date, locator } = fragments.passage(index);
    dating.dates.push(date);
    dating.isRow[index] = Number(locator.row !== undefined);
  }
  return dating;
}

/** The passages of one article share its date and make one entry. Each row of a table is its own. */
function* entriesOf(graph: CaseGraph, { dates, isRow }: Dating, hits: Iterable<number>): Work<Entries> {
  const byDate = new Map<string, Map<number, Entry>>();
  let undated = 0;
  for (const [at, index] of [...hits].entries()) {
    if (at % FRAGMENTS_PER_STEP === 0) yield;
    const date = dates[index];
    if (date === undefined) {
      undated++;
      continue;
    }
    const entries = byDate.get(date) ?? new Map<number, Entry>();
    const key = isRow[index] ? index : -1 - graph.fragments.segmentOf[index];
    const entry = entries.get(key);
    if (entry) entry.further++;
    else byDate.set(date, entries.set(key, { index, date, further: 0 }));
  }
  const entries = [...byDate]
    .sort(([left], [right]) => compareText(left, right))
    .flatMap(([, ofDate]) => [...ofDate.values()].sort((left, right) => left.index - right.index));
  return { entries, undated };
}

const wholeTimeline = oncePerGraph(function* (graph): Work<Entries & { dating: Dating }> {
  const dating = yield* readDating(graph);
  return { ...(yield* entriesOf(graph, dating, dating.dates.keys())), dating };
});

/** Counts by the coarsest of year, month and day that tells the entries apart. */
function countPeriods(entries: Entry[]): Timeline['periods'] {
  const [first, last] = [entries.at(0)?.date ?? '', entries.at(-1)?.date ?? ''];
  const length = [4, 7].find((each) => first.slice(0, each) !== last.slice(0, each)) ?? 10;
  const totals = new Map<string, number>();
  for (const { date } of entries)
    totals.set(date.slice(0, length), (totals.get(date.slice(0, length)) ?? 0) + 1);
  return Array.from(totals, ([period, total]) => ({ period, total }));
}

@Injectable()
export class TimelineService {
  constructor(
    private readonly graphs: GraphStore,
    private readonly search: SearchService,
  ) {}

  @OffLoop()
  async read(scope: CaseScope, query: FilterQuery & { period?: string }): Promise<Timeline> {
    const graph = await this.graphs.current(scope);
    const search = new TextSearch(query.q);
    const whole = await wholeTimeline(graph, scope);
    const { entries: all, undated } = query.q
      ? await inTurns(scope, entriesOf(graph, whole.dating, await this.search.find(scope, graph, search)))
      : whole;
    const entries = all.filter(({ date }) => date.startsWith(query.period ?? ''));
    const page = await this.search.page(
      scope,
      graph,
      entries.map(({ index }) => index),
      search,
      query,
    );
    const shown = new Map(
      pageOfList(entries, query).items.map((entry) => [graph.fragments.id(entry.index), entry]),
    );
    const items = page.items.map((hit) => ({
      ...hit,
      date: shown.get(hit.id)?.date,
      further: shown.get(hit.id)?.further ?? 0,
    }));
    return { ...page, items, undated, periods: countPeriods(entries) };
  }
}
