import { cacheKey, remember, type Judge, type JudgementCache } from '../cache';
import { MODELS, ROLE_OF_TASK } from './catalog';
import type { Span } from './encoder/read-span';
import type { NameKinds } from './encoder/tag-name';
import type { Inference } from './inference-pool';
import type { Outputs, Task } from './inference-process';

/** Two texts to compare, and the documents that they are from. */
export interface Pair {
  texts: [string, string];
  documentIds: string[];
}

export interface Entailment {
  contradiction: number;
  entailment: number;
}

/** Raise it whenever the same weights and texts would give other outputs. */
const ENCODER_VERSION = 1;

/** The on-device models behind a cache. */
export class LocalModels {
  constructor(
    private readonly inference: Inference,
    private readonly cache: JudgementCache,
  ) {}

  /** For each question and passage, the log-odds that the passage answers the question. */
  async rerank(pairs: Pair[]): Promise<number[]> {
    return (await this.ask('rerank', pairs)).map(([logit]) => logit);
  }

  /** The same, by a slower model. Its scores put passages in order, but say little of whether any answers. */
  async review(pairs: Pair[]): Promise<number[]> {
    return (await this.ask('review', pairs)).map(([logit]) => logit);
  }

  /** For each question and passage, the words that answer. */
  read(pairs: Pair[]): Promise<Span[]> {
    return this.ask('read', pairs);
  }

  /** For each passage and claim, the log-odds that it contradicts and that it entails the claim. */
  async entail(pairs: Pair[]): Promise<Entailment[]> {
    return (await this.ask('entail', pairs)).map(([entailment, neutral, contradiction]) => ({
      contradiction: logOdds(contradiction, entailment, neutral),
      entailment: logOdds(entailment, contradiction, neutral),
    }));
  }

  /** For each name and a sentence that has it, what sort of thing it names. */
  tag(pairs: Pair[]): Promise<NameKinds[]> {
    return this.ask('tag', pairs);
  }

  /** For each word, those of like meaning. They come from the model and not the case, and are not stored. */
  liken(words: string[]): Promise<string[][]> {
    return this.inference.run(
      'liken',
      words.map((word) => [word, '']),
    );
  }

  private ask<Name extends Exclude<Task, 'liken'>>(task: Name, pairs: Pair[]): Promise<Outputs[Name][]> {
    const items = pairs.map((pair) => ({ ...pair, key: cacheKey(this.cache, judgeOf(task), pair.texts) }));
    return remember(this.cache, items, async (missing) => {
      const outputs = await this.inference.run(
        task,
        missing.map(({ texts }) => texts),
      );
      return outputs.map(
        (numbers) => numbers.map((number) => Math.round(number * 1000) / 1000) as Outputs[Name],
      );
    });
  }
}

function logOdds(logit: number, ...rivals: number[]): number {
  return logit - Math.log(rivals.reduce((sum, rival) => sum + Math.exp(rival), 0));
}

function judgeOf(task: Task): Judge {
  const { name, revision } = MODELS[ROLE_OF_TASK[task]];
  return { provider: 'local', model: `${name}@${revision}`, prompt: `${task}/${ENCODER_VERSION}` };
}
