import { type Manifest, Walk } from '@trails/swarm';
import { openScorer, type OpenScorer } from '../../apps/cli/src/models/open-scorer';
import { Progress } from '../../apps/cli/src/output/progress';
import type { Method } from '../methods/method';
import type { WalkVariant } from '../methods/walks';
import { K } from '../scoring/measures';
import type { IndexedCorpus } from '../sets/indexed-corpus';
import { DataError } from '../sets/question-set';
import { inTurn } from '../in-turn';
import type { ModelOptions } from './options';

/** Walks under a model's scoring, exactly as `trails search --model` does it. Each question is judged once. */
export class JudgedWalks {
  private readonly manifests = new WeakMap<IndexedCorpus, Map<string, Manifest>>();

  private constructor(private readonly scorer: OpenScorer) {}

  static async open(options: ModelOptions): Promise<JudgedWalks> {
    return new JudgedWalks(await openScorer(options.model, options, new Progress()));
  }

  async walk(
    corpus: IndexedCorpus,
    question: string,
    seed = '1',
    vary = (manifest: Manifest) => manifest,
  ): Promise<Walk> {
    const known = this.manifests.get(corpus) ?? new Map<string, Manifest>();
    this.manifests.set(corpus, known);
    if (!known.has(question)) {
      const { manifest, scoring } = await this.scorer.score(corpus.graph, { question, seed });
      // A figure that a fault left to keywords must not pass for a model's.
      if (scoring.byModel === 0 && scoring.notes.length > 0) throw new DataError(scoring.notes.join(' '));
      known.set(question, manifest);
    }
    return new Walk(corpus.graph, vary({ ...known.get(question)!, seed })).finish();
  }

  method({ label, vary }: WalkVariant): Method {
    return {
      label,
      stochastic: true,
      rank: (corpus, queries, seed) =>
        inTurn(queries, async ({ text }) =>
          corpus.passageIds((await this.walk(corpus, text, seed, vary)).ranking(), K),
        ),
    };
  }
}
