import {
  describeEstimate,
  describeScoring,
  idSchema,
  routes,
  type RunDetail,
  type Tier,
  tierSchema,
} from '@trails/contracts';
import { type Command, Option } from 'commander';
import { CliError, UsageError } from '../cli-error';
import { repeatable, textUpTo, wholeNumber } from '../options';
import { Progress } from '../output/progress';
import { report } from '../output/report';
import { printable } from '../output/text';
import { connect, findCase, type Remote } from '../remote/connection';
import { watchCase } from '../remote/watch-case';

interface RunOptions {
  case: string;
  question?: string;
  follow?: string;
  framing?: string[];
  seed?: string;
  ticks?: number;
  suppress?: string[];
  cold?: boolean;
  scorer?: Tier;
  wait: boolean;
  json?: boolean;
}

type RunParams = { workspaceId: string; caseId: string; runId: string };

const RANKED_FRAGMENTS = 10;

export function define(command: Command): void {
  command
    .requiredOption('--case <case>', "the case's title, id or address")
    .option('-q, --question <text>', 'the question or theory', textUpTo(2000))
    .addOption(new Option('--follow <id>', 'follow a run that has been started').conflicts('question'))
    .option(
      '--framing <text>',
      'a part of the question; give three, or none to have them derived',
      repeatable,
    )
    .option('--seed <text>', 'by default a random one', textUpTo(200))
    .option('--ticks <number>', 'how long the agents walk', wholeNumber(1, 200))
    .option('--suppress <id>', 'leave this fragment out; may be repeated', repeatable)
    .option('--cold', "ignore the case's commons")
    .addOption(new Option('--scorer <tier>', "by default the workspace's").choices(tierSchema.options))
    .option('--no-wait', "print the run's id and return")
    .option('--json', 'print the whole run as JSON')
    .action(run);
}

async function run(options: RunOptions): Promise<void> {
  const { question, follow: followed, framing: framings, seed, ticks, suppress: suppressed } = options;
  if (!question && !idSchema.safeParse(followed).success) {
    throw new UsageError("Ask with --question TEXT, or give a run's id to --follow.");
  }
  const remote = await connect();
  const params = await findCase(remote, options.case);
  const body = { question, framings, seed, ticks, suppressed, cold: options.cold, scorer: options.scorer };
  const estimate = question ? await remote.api(routes.estimateRun, { params, body }) : undefined;
  if (estimate?.model) console.error(printable(describeEstimate(estimate)));
  const runId = followed ?? (await remote.api(routes.startRun, { params, body })).id;
  if (!options.wait) return console.log(runId);
  console.error(`Watch it at ${remote.url}/w/${params.workspaceId}/cases/${params.caseId}/runs/${runId}`);
  const ended = await follow(remote, { ...params, runId });
  console.log(options.json ? JSON.stringify(ended, null, 2) : describe(ended));
}

async function follow(remote: Remote, { runId, ...params }: RunParams): Promise<RunDetail> {
  const progress = new Progress();
  const ended = await watchCase(
    remote,
    params,
    async () => {
      const current = await remote.api(routes.getRun, { params: { ...params, runId } });
      return ['queued', 'paused'].includes(current.status) ? undefined : current;
    },
    (socket) =>
      socket.on('run.ticks', ({ runId: id, playback: { ticks } }) => {
        if (id === runId) progress.say(`Tick ${ticks.at(-1)?.tick}`);
      }),
  );
  if (ended.status !== 'finished') throw new CliError(printable(ended.failure ?? 'The run was cancelled.'));
  return ended;
}

function describe({ request, result, fragments, scoring }: RunDetail): string {
  if (!result) throw new CliError("This run's result is no longer stored.");
  const shown = new Map(
    fragments.map((fragment) => [
      fragment.id,
      { ...fragment, fragmentId: fragment.id, file: fragment.documentName },
    ]),
  );
  return report(
    request.question,
    { ...result, ranking: result.ranking.slice(0, RANKED_FRAGMENTS) },
    (id) => {
      const fragment = shown.get(id);
      if (!fragment) throw new CliError(`The server did not send fragment ${id}.`);
      return fragment;
    },
    { summary: [describeScoring(scoring), ...scoring.notes].join('\n'), judgements: [] },
  );
}
