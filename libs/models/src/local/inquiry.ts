import type { CaseGraph } from '@trails/graph';
import type { Terrain } from '@trails/swarm';
import type { LocalModels } from './local-models';
import { cosine, type VectorIndex } from './vectors';

/** Below this cosine two texts are about different things. */
const LEAST_CLOSENESS = 0.2;

/** One question put to one embedded graph: what the steps of judging share. */
export class Inquiry {
  readonly graph: CaseGraph;
  readonly question: string;

  constructor(
    readonly models: LocalModels,
    readonly index: VectorIndex,
    readonly terrain: Terrain,
  ) {
    this.graph = terrain.graph;
    this.question = terrain.manifest.question;
  }

  async embed(text: string, documentIds: string[] = []): Promise<Int8Array> {
    return (await this.models.embed([{ text, documentIds }]))[0];
  }

  closeness(target: Int8Array, fragment: number): number {
    return cosine(target, this.index.vectors[fragment]);
  }

  /** Of the fragments that the run may read. There is always a nearest, so those that are not near are dropped. */
  nearest(target: Int8Array, limit: number): number[] {
    const found = this.index.nearest(target, limit, (fragment) => this.terrain.allows(fragment));
    return found.filter((fragment) => this.closeness(target, fragment) >= LEAST_CLOSENESS);
  }

  /** The question's keywords that a text holds, with their weights. */
  keywordsIn(text: string): Map<string, number> {
    const held = new Set(this.graph.cues(text).flatMap(({ kind, key }) => (kind === 'term' ? [key] : [])));
    const cues = this.terrain.manifest.cues.filter(({ kind, key }) => kind === 'term' && held.has(key));
    return new Map(cues.map(({ text: word, weight }) => [word.toLowerCase(), weight]));
  }
}
