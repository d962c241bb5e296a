import { Injectable } from '@nestjs/common';
import {
  type CrossMatchRequest,
  type HitPage,
  MATCH_LIMITS,
  type MatchHitsRequest,
  type MatchPage,
  type PageQuery,
  type ValueMatch,
} from '@trails/contracts';
import { type CaseGraph, crossMatch, TextSearch } from '@trails/graph';
import { type CaseScope, pageOfList, Refusal } from '../core';
import { FRAGMENT_COLUMNS, inBatches, writeCsv } from '../exports';
import { GraphStore } from '../graphs';
import { inTurns, OffLoop } from '../off-loop';
import { SearchService } from '../search';
import { countValues } from './choose-rows';
import { GridsService } from './grids.service';
import { type Form, type FoundValue, rankMatches } from './rank-matches';

const FORMS_SHOWN = 20;
const ALL = new TextSearch('');

/** As the evidence spells them, to be picked out. */
const wordsOf = (forms: Form[]): string[] => [
  ...new Set(forms.slice(0, FORMS_SHOWN).flatMap(({ text }) => text.split(' '))),
];

function requireFew(values: string[], { mode }: CrossMatchRequest): void {
  const most = mode === 'near' ? MATCH_LIMITS.near : MATCH_LIMITS.values;
  if (values.length === 0) throw new Refusal(422, 'There is nothing to look for. Give a list, or a column.');
  if (values.length > most)
    throw new Refusal(
      422,
      `This way of matching takes ${most} values, and there are ${values.length}. Filter them.`,
    );
}

/** Looks for a list of names or numbers in the evidence. */
@Injectable()
export class CrossMatchService {
  constructor(
    private readonly graphs: GraphStore,
    private readonly grids: GridsService,
    private readonly search: SearchService,
  ) {}

  @OffLoop()
  async match(scope: CaseScope, request: CrossMatchRequest, query: PageQuery): Promise<MatchPage> {
    const { graph, found, soughtCount } = await this.find(scope, request);
    const { items, nextCursor } = pageOfList(found, query);
    const firsts = items.map(({ fragments }) => fragments[0]);
    const cited = await this.search.page(scope, graph, firsts, ALL, { limit: query.limit });
    const examples = new Map(cited.items.map((hit) => [hit.id, hit]));
    const describe = ({ value, forms, fragments }: FoundValue): ValueMatch => ({
      value,
      fragmentCount: fragments.length,
      forms: forms
        .slice(0, FORMS_SHOWN)
        .map(({ text, isOther, fragments: own }) => ({ text, isOther, fragmentCount: own.length })),
      formCount: forms.length,
      example: { ...examples.get(graph.fragments.id(fragments[0]))!, matches: wordsOf([forms[0]]) },
    });
    return { items: items.map(describe), nextCursor, total: found.length, soughtCount };
  }

  @OffLoop()
  async hits(
    scope: CaseScope,
    { value, form, ...request }: MatchHitsRequest,
    query: PageQuery,
  ): Promise<HitPage> {
    const { graph, found } = await this.find(scope, { ...request, values: [value] });
    const forms = (found.at(0)?.forms ?? []).filter(({ text }) => text === (form ?? text));
    const hits = [...new Set(forms.flatMap(({ fragments }) => fragments))];
    const page = await this.search.page(scope, graph, hits, ALL, query);
    return { ...page, items: page.items.map((hit) => ({ ...hit, matches: wordsOf(forms) })) };
  }

  @OffLoop()
  async export(scope: CaseScope, request: CrossMatchRequest): Promise<AsyncIterable<string>> {
    const { graph, found } = await this.find(scope, request);
    const cellsOf = await this.search.cellReader(scope, graph);
    function* hits(): Generator<[string, string, number]> {
      for (const { value, forms } of found)
        for (const { text, fragments } of forms)
          for (const fragment of fragments) yield [value, text, fragment];
    }
    const rows = inBatches(hits(), ([value, form, fragment]) => [value, form, ...cellsOf(fragment)]);
    return writeCsv(['value', 'found as', ...FRAGMENT_COLUMNS], rows);
  }

  private async find(
    scope: CaseScope,
    request: CrossMatchRequest,
  ): Promise<{ graph: CaseGraph; found: FoundValue[]; soughtCount: number }> {
    const { from, mode, q } = request;
    const graph = await this.graphs.current(scope);
    let values = [...new Set(request.values.map((value) => value.trim()).filter(Boolean))];
    let fragments = await this.search.find(scope, graph, new TextSearch(q));
    if (from) {
      const { table, rows, offset } = await this.grids.choose({ ...scope, gridId: from.gridId }, from, graph);
      const [first, last] = [offset + table.firsts.items[0], offset + table.lasts.items[table.rowCount - 1]];
      fragments = fragments.filter((fragment) => fragment < first || fragment > last);
      if (values.length === 0)
        values = (await inTurns(scope, countValues(table, rows, from.columns))).flatMap(
          ({ value }) => value || [],
        );
    }
    requireFew(values, request);
    const mostHits = MATCH_LIMITS.hits;
    const matches = await inTurns(scope, crossMatch(graph.corpus, fragments, { values, mode, mostHits }));
    if (!matches)
      throw new Refusal(422, `There are over ${mostHits} hits. Give fewer values, or a search to look in.`);
    const found = await inTurns(scope, rankMatches(values, matches, mode === 'exact'));
    return { graph, found, soughtCount: values.length };
  }
}
