import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  changesSomething,
  fragmentIdSchema,
  idSchema,
  questionSchema,
  routes,
  searchQuerySchema,
  startRunSchema,
} from '@trails/contracts';
import { AccessService, type Actor } from '@trails/features/access';
import { CasesService } from '@trails/features/cases';
import { BundlesService } from '@trails/features/commons';
import { Log, parseInput } from '@trails/features/core';
import { EntitiesService } from '@trails/features/entities';
import { BrowseService } from '@trails/features/graphs';
import { RunControlService, type RunScope, RunsService } from '@trails/features/runs';
import { z } from 'zod';
import { toProblem } from '../http/problem';
import { CasebookTools } from './casebook-tools';
import { ChartTools } from './chart-tools';
import { TimeTools } from './time-tools';
import { entityTools } from './entity-tools';
import { digestFragment, digestRun } from './run-digest';
import { type Define, inCase, paging, type Tool } from './tool';
import { SearchTools } from './search-tools';

const PATIENCE_MS = 25_000;
const LONGEST_PAUSE_MS = 1000;

const inRun = inCase.extend({ runId: idSchema });

/** The MCP tools. Each stands for a route, and is refused exactly when that route would be. */
@Injectable()
export class McpTools {
  constructor(
    private readonly access: AccessService,
    private readonly cases: CasesService,
    private readonly browse: BrowseService,
    private readonly searching: SearchTools,
    private readonly control: RunControlService,
    private readonly runs: RunsService,
    private readonly bundles: BundlesService,
    private readonly casebook: CasebookTools,
    private readonly charts: ChartTools,
    private readonly times: TimeTools,
    private readonly entities: EntitiesService,
    private readonly log: Log,
  ) {}

  for(actor: Actor, workspaceId: string): Record<string, Tool> {
    const tool = this.definer(actor, workspaceId);
    return {
      list_cases: tool('listCases', 'List the cases that you can see.', z.object(paging), (call) =>
        this.cases.list(call, call, actor.token?.caseId ?? undefined),
      ),
      search: tool(
        'startRun',
        'Answer a question, or weigh a statement, in words quoted from the evidence, with their sources and the chain that leads to them. Read `answer.status` first: `leads` may not answer, and `not-found` does not. The run is stored in the case.',
        inCase.extend({
          question: questionSchema,
          seed: startRunSchema.shape.seed,
          within: searchQuerySchema
            .min(1)
            .optional()
            .describe('Reads only the hits of this search, written as for `search_text`'),
        }),
        async ({ question, seed, within: q, ...scope }) => {
          const run = await this.control.start(
            scope,
            startRunSchema.parse({ question, seed, scope: q && { q } }),
          );
          return this.whenDone({ ...scope, runId: run.id });
        },
      ),
      ...this.searching.define(tool),
      read_fragment: tool(
        'getFragment',
        'Read one fragment, with its source and its links to others.',
        inCase.extend({ fragmentId: fragmentIdSchema }),
        async (call) => {
          const { fragment, links } = await this.browse.describeFragment(call);
          return { ...digestFragment(fragment), links };
        },
      ),
      read_run: tool('getRun', 'Read a run, waiting a while if it is still queued.', inRun, (call) =>
        this.whenDone(call),
      ),
      what_if: tool(
        'startWhatIf',
        'Repeat a run on the same seed without some fragments, to see what its finding rests on.',
        inRun.extend(routes.startWhatIf.body.shape),
        async ({ suppressed, ...scope }) =>
          this.whenDone({ ...scope, runId: (await this.control.startWhatIf(scope, suppressed)).id }),
      ),
      verify: tool(
        'verifyRun',
        'Execute a run again, and compare its receipts with the stored ones.',
        inRun,
        (call) => this.bundles.verify(call),
      ),
      ...entityTools(tool, this.entities),
      ...this.casebook.define(tool),
      ...this.charts.define(tool, (scope) => this.whenDone(scope)),
      ...this.times.define(tool),
    };
  }

  private definer(actor: Actor, workspaceId: string): Define {
    return (route, description, input, work) => ({
      description,
      input,
      readOnly: !changesSomething(routes[route]),
      call: async (values) => {
        try {
          const parsed = parseInput(input, values, 'arguments') as z.output<typeof input>;
          const call = { ...parsed, workspaceId, userId: actor.userId };
          await this.access.admit(route, routes[route], actor, call);
          return await work(call);
        } catch (error) {
          // The SDK shows the caller a thrown error's message, so it gets only what a route would tell.
          throw new Error(toProblem(error, this.log).detail);
        }
      },
    });
  }

  private async whenDone(scope: RunScope): Promise<object> {
    const deadline = Date.now() + PATIENCE_MS;
    for (let pauseMs = 20; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      const run = await this.runs.read(scope);
      if (run.status !== 'queued' || Date.now() > deadline) return digestRun(run);
      await sleep(pauseMs);
    }
  }
}
