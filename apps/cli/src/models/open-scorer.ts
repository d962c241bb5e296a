import { homedir } from 'node:os';
import { join } from 'node:path';
import {
  DEFAULT_CAP_USD,
  describeEstimate,
  describeScoring,
  formatCost,
  modelEnvironmentSchema,
  type RunRequest,
  type Scoring,
  type Settings,
} from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import {
  CATALOG_BYTES,
  CommandMeter,
  downloadModels,
  FolderCache,
  InferencePool,
  isInstalled,
  Llm,
  LlmProxy,
  LlmScorer,
  LocalModels,
  LocalScorer,
  ModelError,
  MODELS,
  RUN_MODEL_BYTES,
  keywordScorer,
  listJudgements,
  type Scorer,
  withJudgements,
} from '@trails/models';
import { createManifest, type Manifest } from '@trails/swarm';
import { CliError, UsageError } from '../cli-error';
import type { Progress } from '../output/progress';
import type { ScoredBy } from '../output/report';
import { readSettings } from '../serve/settings';
import { MemoryCache } from './memory-cache';

export interface Judged extends ScoredBy {
  request: RunRequest;
  manifest: Manifest;
  scoring: Scoring;
}

export interface OpenScorer {
  score(graph: CaseGraph, request: RunRequest): Promise<Judged>;
  /** Says what was spent. */
  close(): void;
}

export interface ScorerOptions {
  /** The folder of stored judgements. */
  cache?: string;
  /** The most that the command may spend, in US dollars. */
  cap?: number;
}

type ClosableScorer = Scorer & { close?(): void };

const MEGABYTE = 1_000_000;

/** A wrong setting of the server's is no reason to refuse a search. */
function readModelSettings(): Settings {
  try {
    return readSettings(
      Object.fromEntries(Object.keys(modelEnvironmentSchema.shape).map((name) => [name, process.env[name]])),
    );
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

function cacheFolder(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pheromone-trails', name);
}

/** Downloads whatever is missing or damaged, and returns the folder. Only a server uses the tagger. */
export async function installModels(progress: Progress, given?: string, withTagger = false): Promise<string> {
  const { TRAILS_MODELS_DIR, HF_ENDPOINT: endpoint } = readModelSettings();
  const folder = given ?? TRAILS_MODELS_DIR ?? cacheFolder('models');
  const models = withTagger ? MODELS : undefined;
  if (await isInstalled(folder, models)) return folder;
  const total = Math.round((withTagger ? CATALOG_BYTES : RUN_MODEL_BYTES) / MEGABYTE);
  progress.say(`Downloading ${total} MB of models to ${folder}.`);
  const onProgress = (bytes: number): void =>
    progress.update('Megabytes', Math.floor(bytes / MEGABYTE), total);
  await downloadModels(folder, { endpoint, onProgress }, models).catch((error: unknown) => {
    throw error instanceof ModelError ? new CliError(error.message) : error;
  });
  return folder;
}

/** `name` is `keyword`, `local`, or a model of the proxy. */
export async function openScorer(
  name: string,
  options: ScorerOptions,
  progress: Progress,
): Promise<OpenScorer> {
  const scorer = await chooseScorer(name, options, progress);
  return {
    async score(graph, asked) {
      const scored = await scorer.score(graph, asked, (done, total) =>
        progress.update('Judging', done, total),
      );
      const { request, scoring } = scored;
      const summary = describeScoring(scoring);
      if (scoring.notes.length > 0) progress.say(`warning: ${scoring.notes.join(' ')} ${summary}`);
      const manifest = withJudgements(createManifest(graph, request), scored.judgements);
      return { request, manifest, scoring, summary, judgements: listJudgements(scored) };
    },
    close: () => scorer.close?.(),
  };
}

/** For the on-device models, whose judgements are hashes and numbers. */
export function openCache(folder?: string): FolderCache {
  return new FolderCache(folder ?? cacheFolder('judgements'));
}

export async function openLocalModels(cache: FolderCache, progress: Progress): Promise<LocalModels> {
  return new LocalModels(new InferencePool(await installModels(progress)), cache);
}

export function openLlm(name: string, { cache, cap = DEFAULT_CAP_USD }: ScorerOptions): Promise<Llm> {
  const settings = readModelSettings();
  if (!settings.LITELLM_BASE_URL) {
    throw new UsageError(
      `--model ${name} needs a LiteLLM proxy: set LITELLM_BASE_URL. --model local needs none.`,
    );
  }
  // An LLM's replies quote the evidence, so they are written only to a folder that the user named.
  const judgements = cache === undefined ? new MemoryCache() : new FolderCache(cache);
  return Llm.named(name, new LlmProxy(settings), judgements, new CommandMeter(cap));
}

async function chooseScorer(
  name: string,
  options: ScorerOptions,
  progress: Progress,
): Promise<ClosableScorer> {
  if (name === 'keyword') return keywordScorer;
  if (name === 'local') return new LocalScorer(await openLocalModels(openCache(options.cache), progress));
  const llm = await openLlm(name, options);
  const scorer = new LlmScorer(llm);
  return {
    async score(graph, request) {
      const estimate = await scorer.estimate(graph, request);
      if (estimate.fragments > 0) progress.say(describeEstimate(estimate));
      return scorer.score(graph, request);
    },
    close() {
      const hint =
        options.cache === undefined ? ' To keep the judgements and pay once, give --cache FOLDER.' : '';
      progress.say(`Cost: ${formatCost(llm.costOf(llm.spentUsd))}.${hint}`);
    },
  };
}
