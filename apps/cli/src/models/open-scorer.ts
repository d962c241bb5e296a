import { homedir } from 'node:os';
import { join } from 'node:path';
import { formatUsd, type RunRequest, type Settings } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import {
  CATALOG_BYTES,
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
  type Scored,
} from '@trails/models';
import { CliError, UsageError } from '../cli-error';
import type { Progress } from '../output/progress';
import { count } from '../output/text';
import { readSettings } from '../serve/settings';

export interface OpenScorer {
  score(graph: CaseGraph, request: RunRequest): Promise<Scored>;
  /** Says what was spent, and ends whatever was started. */
  close(): void;
}

const MEGABYTE = 1_000_000;

function cacheFolder(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pheromone-trails', name);
}

export function defaultJudgementsFolder(): string {
  return cacheFolder('judgements');
}

/** Downloads whatever is missing, and returns the folder. */
export async function installModels(progress: Progress, given?: string): Promise<string> {
  const { TRAILS_MODELS_DIR, HF_ENDPOINT: endpoint } = readSettings(process.env);
  const folder = given ?? TRAILS_MODELS_DIR ?? cacheFolder('models');
  if (isInstalled(folder)) return folder;
  const total = Math.round(CATALOG_BYTES / MEGABYTE);
  progress.say(`Downloading ${total} MB of models to ${folder}.`);
  const onProgress = (bytes: number): void =>
    progress.update('Megabytes', Math.floor(bytes / MEGABYTE), total);
  await downloadModels(folder, { endpoint, onProgress }).catch((error: unknown) => {
    throw error instanceof ModelError ? new CliError(error.message) : error;
  });
  return folder;
}

/** `name` is `local`, or a model of the proxy. */
export function openScorer(
  { model, cache = defaultJudgementsFolder() }: { model: string; cache?: string },
  progress: Progress,
): Promise<OpenScorer> {
  const judgements = new FolderCache(cache);
  return model === 'local'
    ? openLocal(judgements, progress)
    : openLlm(model, readSettings(process.env), judgements, progress);
}

async function openLocal(cache: FolderCache, progress: Progress): Promise<OpenScorer> {
  const pool = new InferencePool(await installModels(progress));
  const scorer = new LocalScorer(new LocalModels(pool, cache));
  return {
    score: (graph, request) =>
      scorer.score(graph, request, (done, total) => progress.update('Embedding', done, total)),
    close: () => pool.close(),
  };
}

async function openLlm(
  name: string,
  settings: Settings,
  cache: FolderCache,
  progress: Progress,
): Promise<OpenScorer> {
  if (!settings.LITELLM_BASE_URL) {
    throw new UsageError(
      `--model ${name} needs a LiteLLM proxy: set LITELLM_BASE_URL. --model local needs none.`,
    );
  }
  const llm = await Llm.named(name, new LlmProxy(settings), cache);
  const scorer = new LlmScorer(llm);
  return {
    async score(graph, request) {
      const { fragments, costUsd } = await scorer.estimate(graph, request);
      const price =
        costUsd === null ? 'at a price that the proxy does not know' : `for about ${formatUsd(costUsd)}`;
      if (fragments > 0) progress.say(`Sending ${count(fragments, 'fragment')} to ${name}, ${price}.`);
      return scorer.score(graph, request);
    },
    close: () => progress.say(`Cost: ${formatUsd(llm.spentUsd)}.`),
  };
}
