import { Injectable } from '@nestjs/common';
import {
  type Chart,
  type ChartFilter,
  type ChartNeighbour,
  type CitedFragment,
  type Connect,
  connectionQuestion,
  type DrawChart,
  type EntityRef,
  type ExportChart,
  type LineDetail,
  type LinePassage,
  type ReadLine,
  type Run,
  type SavedChart,
  startRunSchema,
  typesShownBy,
} from '@trails/contracts';
import { Database } from '@trails/database';
import { compareText, type Entities, type Entity, Ties } from '@trails/graph';
import { dateFilter } from '@trails/swarm';
import { type CaseScope, found, pageOfList, Refusal } from '../core';
import { citeFragments, guarded } from '../documents';
import { CaseEntities } from '../entities';
import { inTurns, OffLoop } from '../off-loop';
import { RunControlService } from '../runs';
import { drawChart } from './draw-chart';
import { writeFollowTheMoney } from './files/follow-the-money';
import { writeChartGraphml } from './files/graphml';
import { drawPng, drawSvg } from './files/picture';
import { describeLine, shownBy, toRef } from './lines';
import { readRelations } from './relation.store';
import { SavedChartsService } from './saved-charts.service';

/** A saved chart on today's evidence. */
export interface ChartPicture {
  saved: SavedChart;
  chart: Chart;
  svg: string;
  png: Uint8Array;
}

export function findPair(entities: Entities, { from, to }: { from: string; to: string }): Entity[] {
  const pair = [from, to].map((id) => found(entities.find(id), 'entity'));
  if (pair[0] === pair[1]) throw new Refusal(422, 'Choose two different entities.');
  return pair;
}

/** Reads link charts from the evidence. */
@Injectable()
export class ChartService {
  constructor(
    private readonly database: Database,
    private readonly entities: CaseEntities,
    private readonly saved: SavedChartsService,
    private readonly runs: RunControlService,
  ) {}

  @OffLoop()
  async draw(scope: CaseScope, asked: DrawChart): Promise<Chart> {
    return inTurns(scope, drawChart(await this.ties(scope, asked.filter), asked));
  }

  /** By its id, or by any of its spellings. */
  @OffLoop()
  async identify(scope: CaseScope, idOrName: string): Promise<EntityRef> {
    const entities = await this.entities.current(scope);
    const entity = entities.find(idOrName) ?? entities.named(idOrName);
    if (!entity) throw new Refusal(404, `The evidence names no "${idOrName}".`);
    return toRef(entity);
  }

  @OffLoop()
  async neighbours(
    scope: CaseScope,
    { entityId, filter, limit }: { entityId: string; filter: ChartFilter; limit: number },
  ): Promise<ChartNeighbour[]> {
    const ties = await this.ties(scope, filter);
    const { entities } = ties;
    const types = typesShownBy(filter);
    const work = ties.around(found(entities.find(entityId), 'entity'), limit, ({ type }) =>
      types.includes(type),
    );
    return (await inTurns(scope, work)).map(({ entity, line }) => ({
      entity: toRef(entity),
      line: describeLine(entities.graph, line),
    }));
  }

  @OffLoop()
  async line(scope: CaseScope, asked: ReadLine): Promise<LineDetail> {
    const ties = await this.ties(scope, asked.filter);
    const { graph } = ties.entities;
    const [one, other] = findPair(ties.entities, asked);
    const line = await inTurns(scope, ties.between(one, other));
    const passages = (line?.voices ?? []).flatMap((voice) => {
      const shown = shownBy(voice);
      return shown.map((sighting) => ({ ...sighting, repeatCount: 1 + voice.repeats.length - shown.length }));
    });
    if (asked.order === 'date')
      passages.sort((left, right) => compareText(left.date ?? 'undated', right.date ?? 'undated'));
    const { items, nextCursor } = pageOfList(passages, asked);
    const cited = await this.cite(
      scope,
      items.map(({ fragment }) => graph.fragments.id(fragment)),
    );
    return {
      ends: [one, other].map(toRef),
      line: line ? describeLine(graph, line) : null,
      items: items.flatMap(
        ({
          kind,
          from,
          to,
          relation,
          date,
          weight,
          repeatCount,
          start,
          end,
          fragment: index,
        }): LinePassage | [] => {
          const fragment = cited.get(graph.fragments.id(index));
          if (!fragment) return [];
          return {
            kind,
            from: toRef(from),
            to: toRef(to),
            relation,
            date: date ?? null,
            weight,
            repeatCount,
            start,
            end,
            fragment,
          };
        },
      ),
      total: passages.length,
      nextCursor,
    };
  }

  @OffLoop()
  async connect(asked: CaseScope, { from, to, ...choices }: Connect): Promise<Run> {
    const scope = await guarded(this.database, asked);
    const [one, other] = findPair(await this.entities.current(scope), { from, to }).map(toRef);
    const question = connectionQuestion(one.label.slice(0, 200), other.label.slice(0, 200));
    return this.runs.start(
      scope,
      startRunSchema.parse({ ...choices, question, between: [one.id, other.id] }),
    );
  }

  @OffLoop()
  async picture(scope: CaseScope, chartId: string): Promise<ChartPicture> {
    const saved = await this.saved.read(scope, chartId);
    const chart = await this.draw(scope, saved.view);
    const svg = drawSvg(chart, saved.title, saved.view.filter);
    return { saved, chart, svg, png: await drawPng(svg) };
  }

  @OffLoop()
  async export(
    scope: CaseScope,
    { format, title, view }: ExportChart,
  ): Promise<Iterable<string | Uint8Array>> {
    const chart = await this.draw(scope, view);
    if (format === 'svg' || format === 'png') {
      const svg = drawSvg(chart, title, view.filter);
      return inOnePiece(format === 'svg' ? svg : await drawPng(svg));
    }
    const sources = await this.cite(
      scope,
      chart.lines.flatMap(({ ties }) => ties.flatMap((tie) => tie.fragmentIds)),
    );
    if (format === 'graphml') return writeChartGraphml(chart, sources);
    const entities = await this.entities.current(scope);
    const spellingsOf = (id: string): string[] =>
      [entities.find(id) ?? []].flat().flatMap((entity) => entities.spellings(entity));
    return writeFollowTheMoney(chart, { caseId: scope.caseId, sources, spellingsOf });
  }

  private async ties(scope: CaseScope, { kinds, ...days }: ChartFilter): Promise<Ties> {
    const entities = await this.entities.current(scope);
    const relations = await this.database.inWorkspace(scope.workspaceId, (tx) =>
      readRelations(tx, scope.caseId),
    );
    return new Ties(entities, { relations, kinds, admitsDate: dateFilter(days) });
  }

  private async cite({ workspaceId, caseId }: CaseScope, ids: string[]): Promise<Map<string, CitedFragment>> {
    const cited = await this.database.inWorkspace(workspaceId, (tx) => citeFragments(tx, caseId, ids));
    return new Map(cited.map((fragment) => [fragment.id, fragment]));
  }
}

function* inOnePiece<Piece>(piece: Piece): Generator<Piece> {
  yield piece;
}
