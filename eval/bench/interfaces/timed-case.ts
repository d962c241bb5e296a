import { type ApiClient, routes, type RouteSpec, type RunDetail } from '@trails/contracts';
import { median } from 'simple-statistics';
import { Random } from '../../random';
import { Seat } from '../../server/load';
import { addCase, addTeam, type Analyst, type CaseParams, toJsonLines, untilIdle } from '../../server/team';
import type { Topology } from '../../server/topology';
import { generateSet } from '../../sets/generate-set';

const FRAGMENTS_PER_FILE = 10_000;
const routeNames = new Map(Object.entries<RouteSpec>(routes).map(([name, route]) => [route, name]));

/** A generated corpus, as the texts of JSON Lines files. */
export function* corpusFiles(fragments: number): Generator<string> {
  for (let made = 0; made < fragments; made += FRAGMENTS_PER_FILE) {
    const size = Math.min(FRAGMENTS_PER_FILE, fragments - made);
    yield toJsonLines(generateSet(`routes/${made}`, size, 1).haystacks[0].records);
  }
}

/** Questions that the first of the `corpusFiles` answers. */
export function firstQuestions(fragments: number): { text: string }[] {
  return generateSet('routes/0', Math.min(FRAGMENTS_PER_FILE, fragments), 20).haystacks[0].questions;
}

/** A case with finished runs, and how long each thing done to it took. */
export class TimedCase {
  /** The last time of each route or step, in milliseconds. */
  readonly timings = new Map<string, number>();
  admin!: Analyst;
  colleague!: Analyst;
  params!: CaseParams;
  seat!: Seat;
  run!: RunDetail;

  constructor(
    readonly topology: Topology,
    readonly fragments: number,
  ) {}

  async open(): Promise<this> {
    const team = ([this.admin, this.colleague] = await addTeam(this.topology, 2));
    this.params = await this.time('(upload and read)', () => addCase(team, corpusFiles(this.fragments)));
    const { params, admin } = this;
    const texts = firstQuestions(this.fragments).map(({ text }) => text);
    this.seat = await new Seat(admin, params, texts, new Random('routes')).join();
    await this.time('(the first run, which builds the graph)', () => this.seat.timeRun());
    await untilIdle(this.topology);
    const runsMs: number[] = [];
    while (runsMs.length < 9) runsMs.push(await this.seat.timeRun());
    this.timings.set('(a later run)', median(runsMs));
    await this.time("(the API's first search, which loads the graph)", () =>
      admin.api(routes.searchFragments, { params, query: { q: 'a' } }),
    );
    const runId = (await admin.api(routes.listRuns, { params })).items[0].id;
    this.run = await admin.api(routes.getRun, { params: { ...params, runId } });
    return this;
  }

  async time<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const startedAtMs = performance.now();
    const result = await work();
    this.timings.set(name, performance.now() - startedAtMs);
    return result;
  }

  /** The same client, timing each call under its route's name. */
  timing(api: ApiClient): ApiClient {
    return (route, request) => this.time(routeNames.get(route) as string, () => api(route, request));
  }
}
