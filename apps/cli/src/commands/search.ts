import type { RunRequest } from '@trails/contracts';
import { type CaseGraph, readEntities, withoutPause } from '@trails/graph';
import { createManifest, mayAskConnection, RunRequestError, Walk, withConnection } from '@trails/swarm';
import { Option, type Command } from 'commander';
import { UsageError } from '../cli-error';
import { loadEvidence } from '../evidence/load-evidence';
import { addOcrOptions, readOptionsOf, type OcrOptions } from '../evidence/ocr-options';
import { readQuestions, type Question } from '../evidence/read-questions';
import type { OpenScorer } from '../models/open-scorer';
import { dollars, repeatable, textUpTo, wholeNumber } from '../options';
import { type FinishedRun, type Layout, printRun } from '../output/print-run';
import { Progress } from '../output/progress';
import { Results } from '../output/results';
import { count } from '../output/text';
import { walkByKeywords } from '../search/batch';

interface SearchOptions extends OcrOptions {
  question?: string;
  questions?: string;
  framing?: string[];
  seed: string;
  k: number;
  ticks?: number;
  start?: string;
  suppress?: string[];
  model?: string;
  cache?: string;
  cap?: number;
  bundle?: string;
  record?: string;
  json?: boolean;
  threads?: number;
  format: Layout['format'];
}

const FRAMING_COUNT = 3;

export function define(command: Command): void {
  command
    .argument('<path...>', 'files and folders of evidence, one index, or one snapshot of a case')
    .addOption(
      new Option('-q, --question <text>', 'the question or theory')
        .argParser(textUpTo(2000))
        .conflicts('questions'),
    )
    .option('--questions <file>', 'many questions, as JSON Lines with _id and text')
    .option('--framing <text>', 'a search angle; give three, or none to have them derived', repeatable)
    .option('--seed <text>', 'the same seed gives the same run', textUpTo(200), '1')
    .option('--k <number>', 'how many fragments to rank', wholeNumber(1, 1000), 10)
    .option('--ticks <number>', 'how long the agents walk', wholeNumber(1, 200))
    .option(
      '--threads <number>',
      'how many threads share --questions; by default as many as pay',
      wholeNumber(1, 64),
    )
    .option('--start <id>', 'start at this fragment, and not at the best matches')
    .option('--suppress <id>', 'leave this fragment out; may be repeated', repeatable)
    .addOption(
      new Option(
        '--model <name>',
        'judge with `local` on-device models, or a model of LITELLM_BASE_URL',
      ).conflicts('record'),
    )
    .option('--cache <folder>', "where to keep a model's judgements; an LLM's are not kept without it")
    .option('--cap <dollars>', 'the most to spend on a model in this command; by default 10', dollars)
    .addOption(
      new Option('--bundle <file>', 'write the run and its evidence, for `trails verify`').conflicts(
        'questions',
      ),
    )
    .addOption(
      new Option('--record <file>', 'add runs on a snapshot to this file, for `trails submit`').conflicts(
        'suppress',
      ),
    )
    .addOption(
      new Option('--format <name>', 'what to print').choices(['text', 'json', 'trec']).default('text'),
    )
    .addOption(new Option('--json', 'the same as --format json').implies({ format: 'json' }))
    .action(search);
  addOcrOptions(command);
}

async function search(paths: string[], options: SearchOptions): Promise<void> {
  const questions = await questionsOf(options);
  const progress = new Progress();
  const { model } = options;
  const scorer = model
    ? await (await import('../models/open-scorer')).openScorer(model, options, progress)
    : undefined;
  await searchAll(paths, questions, options, progress, scorer).finally(() => scorer?.close());
}

async function searchAll(
  paths: string[],
  questions: Question[],
  options: SearchOptions,
  progress: Progress,
  scorer?: OpenScorer,
): Promise<void> {
  const evidence = await loadEvidence(
    paths,
    progress,
    [options.questions, options.bundle, options.record, options.cache],
    await readOptionsOf(options),
  );
  const keep =
    (options.bundle ?? options.record) === undefined
      ? undefined
      : (await import('../offline/keep-runs')).keepRuns(options, evidence, progress);
  const graph = evidence.graph();
  const settings = {
    seed: options.seed,
    ticks: options.ticks,
    framings: options.framing,
    start: options.start && evidence.catalog.resolve(options.start)[0],
    suppressed: options.suppress?.flatMap((id) => evidence.catalog.resolve(id)),
  };
  const { format, k, threads } = options;
  const layout = { format, k, isBatch: options.questions !== undefined };
  const answer = async (question: Question): Promise<string> => {
    const request = { ...settings, question: question.text };
    // A server checks a recorded run against a plain manifest, and a batch is one of searches.
    const mayConnect =
      !scorer && !layout.isBatch && options.record === undefined && mayAskConnection(request);
    const run: FinishedRun = mayConnect
      ? { walk: walkConnection(graph, request) }
      : await walkToEnd(graph, request, question, scorer);
    await keep?.(run.scored?.request ?? request, run.walk);
    return printRun(question, run, evidence, layout);
  };
  const canShare = questions.length > 1 && format !== 'text' && !scorer && !keep;
  const helpers = canShare
    ? new (await import('../search/helpers')).Helpers(
        { questions, settings, layout },
        evidence,
        progress,
        threads && threads - 1,
      )
    : undefined;
  const results = new Results();
  try {
    for (const [index, question] of questions.entries()) {
      progress.update('Searching', index, questions.length);
      const printed = helpers?.take(index) ?? (await answer(question));
      if (!printed) progress.say(`No match for question ${question.id}.`);
      results.add(printed);
    }
  } finally {
    results.flush();
    await helpers?.close();
  }
  const shared = helpers?.helpedCount ? ` on ${helpers.helpedCount + 1} threads` : '';
  if (layout.isBatch) progress.say(`Searched ${count(questions.length, 'question')}${shared}.`);
}

async function questionsOf({ question, questions, framing }: SearchOptions): Promise<Question[]> {
  if (framing && (framing.length !== FRAMING_COUNT || questions)) {
    throw new UsageError('Give --framing exactly three times, and with a single --question.');
  }
  if (questions !== undefined) return readQuestions(questions);
  if (question === undefined) throw new UsageError('Ask with --question TEXT, or with --questions FILE.');
  return [{ id: '1', text: question }];
}

function walkConnection(graph: CaseGraph, request: RunRequest): Walk {
  const entities = withoutPause(readEntities(graph));
  return new Walk(
    graph,
    withoutPause(withConnection(createManifest(graph, request), request, entities)),
  ).finish();
}

async function walkToEnd(
  graph: CaseGraph,
  request: RunRequest,
  { id }: Question,
  scorer?: OpenScorer,
): Promise<FinishedRun> {
  try {
    const scored = await scorer?.score(graph, request);
    return {
      walk: scored ? new Walk(graph, scored.manifest).finish() : walkByKeywords(graph, request),
      scored,
    };
  } catch (error) {
    throw error instanceof RunRequestError ? new UsageError(`Question ${id}: ${error.message}`) : error;
  }
}
