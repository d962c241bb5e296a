import { Injectable } from '@nestjs/common';
import { chartFilterSchema, connectSchema, describeTie, idSchema, MOST_CHART_NODES } from '@trails/contracts';
import { ChartService, SavedChartsService } from '@trails/features/charts';
import type { CaseScope } from '@trails/features/core';
import type { RunScope } from '@trails/features/runs';
import { z } from 'zod';
import type { Define, Tool } from './tool';
import { digestFragment } from './run-digest';

const entity = z.string().min(1).max(500).describe('An entity id, or a name as the evidence spells it');
const inCase = z.object({ caseId: idSchema });
const filter = chartFilterSchema.default({});
const limit = z.int().min(1).max(100).default(20);

/** The link chart's MCP tools. They take names as well as ids. */
@Injectable()
export class ChartTools {
  constructor(
    private readonly charts: ChartService,
    private readonly saved: SavedChartsService,
  ) {}

  define(tool: Define, whenDone: (scope: RunScope) => Promise<object>): Record<string, Tool> {
    const idOf = async (scope: CaseScope, name: string): Promise<string> =>
      (await this.charts.identify(scope, name)).id;
    return {
      list_ties: tool(
        'listNeighbours',
        'List who and what an entity is tied to, the most telling first, with the kind, count and dates of each tie.',
        inCase.extend({ entity, filter, limit }),
        async ({ entity: name, filter, limit, ...scope }) => ({
          items: await this.charts.neighbours(scope, { entityId: await idOf(scope, name), filter, limit }),
        }),
      ),
      read_tie: tool(
        'readLine',
        'Read the passages that tie two entities directly, the most telling first.',
        inCase.extend({ from: entity, to: entity, filter, limit, cursor: z.string().max(200).optional() }),
        async ({ from, to, filter, limit, cursor, ...scope }) => {
          const ends = { from: await idOf(scope, from), to: await idOf(scope, to) };
          const { items, ...rest } = await this.charts.line(scope, {
            ...ends,
            filter,
            limit,
            cursor,
            order: 'weight',
          });
          return {
            ...rest,
            items: items.map(({ fragment, start, end, ...tie }) => ({
              tie: describeTie({ ...tie, relation: tie.relation?.label }),
              quote: fragment.text.slice(start, end),
              fragment: digestFragment(fragment),
            })),
          };
        },
      ),
      connect: tool(
        'startConnection',
        'Find the strongest few paths between two entities, with a quoted passage for each step. A path shows that names stand together, not why. The run is stored in the case.',
        inCase.extend({ from: entity, to: entity, seed: connectSchema.shape.seed }),
        async ({ from, to, seed, ...scope }) => {
          const run = await this.charts.connect(scope, {
            from: await idOf(scope, from),
            to: await idOf(scope, to),
            seed,
          });
          return whenDone({ ...scope, runId: run.id });
        },
      ),
      list_charts: tool(
        'listCharts',
        'List the link charts that the team has saved.',
        inCase.extend({ limit, cursor: z.string().max(200).optional() }),
        async (call) => {
          const { items, nextCursor } = await this.saved.list(call, call);
          return {
            items: items.map(({ id, title, note, savedAt }) => ({ id, title, note, savedAt })),
            nextCursor,
          };
        },
      ),
      read_chart: tool(
        'drawChart',
        'Read the nodes and lines of a saved chart, or of a chart of some entities. With neither, it has the most mentioned.',
        inCase.extend({
          chartId: idSchema.optional(),
          entities: z.array(entity).max(MOST_CHART_NODES).optional(),
          filter,
        }),
        async ({ chartId, entities, filter, ...scope }) => {
          if (chartId) return this.charts.draw(scope, (await this.saved.read(scope, chartId)).view);
          const nodes = [];
          for (const name of entities ?? []) nodes.push({ id: await idOf(scope, name), inFocus: true });
          return this.charts.draw(scope, { nodes: entities && nodes, filter });
        },
      ),
    };
  }
}
