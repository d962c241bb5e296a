import { type CaseGraph, rankByBm25 } from '@trails/graph';
import { sum } from 'simple-statistics';
import { times } from '../random';
import { K } from '../scoring/measures';

/** The two powers sharpen the restart and the links. They were chosen on the train splits. */
export const PAGE_RANK = { restart: 0.5, seedCount: 20, seedPower: 6, linkPower: 8, iterations: 10 };

/** Personalised PageRank by power iteration over every link, restarting at BM25's best matches. */
export class PageRank {
  private readonly starts: Int32Array;
  private readonly targets: Int32Array;
  private readonly shares: Float64Array;

  constructor(private readonly graph: CaseGraph) {
    this.starts = new Int32Array(graph.fragmentCount + 1);
    const targets: number[] = [];
    const shares: number[] = [];
    for (let fragment = 0; fragment < graph.fragmentCount; fragment++) {
      const edges = graph.edges(fragment);
      targets.push(...edges.map(({ to }) => to));
      shares.push(...normalised(edges.map(({ strength }) => strength ** PAGE_RANK.linkPower)));
      this.starts[fragment + 1] = targets.length;
    }
    this.targets = Int32Array.from(targets);
    this.shares = Float64Array.from(shares);
  }

  rank(question: string): number[] {
    const restart = new Float64Array(this.graph.fragmentCount);
    const matches = rankByBm25(this.graph, question, PAGE_RANK.seedCount);
    normalised(matches.map(({ score }) => score ** PAGE_RANK.seedPower)).forEach((share, index) => {
      restart[this.graph.indexOf(matches[index].fragmentId)] = PAGE_RANK.restart * share;
    });
    let masses: Float64Array = restart;
    times(PAGE_RANK.iterations, () => (masses = this.spread(masses, restart)));
    return heaviest(masses);
  }

  private spread(masses: Float64Array, restart: Float64Array): Float64Array {
    const { starts, targets, shares } = this;
    const next = restart.slice();
    for (let fragment = 0; fragment < masses.length; fragment++) {
      const outflow = masses[fragment] * (1 - PAGE_RANK.restart);
      if (outflow === 0) continue;
      for (let at = starts[fragment], end = starts[fragment + 1]; at < end; at++) {
        next[targets[at]] += outflow * shares[at];
      }
    }
    return next;
  }
}

function normalised(weights: number[]): number[] {
  const total = sum(weights) || 1;
  return weights.map((weight) => weight / total);
}

/** The `K` largest positive values, by position. A full sort would make the baseline look slow. */
export function heaviest(values: Float64Array): number[] {
  const best: number[] = [];
  for (let index = 0; index < values.length; index++) {
    if (values[index] <= (best.length < K ? 0 : values[best[K - 1]])) continue;
    best.push(index);
    best.sort((left, right) => values[right] - values[left]).splice(K);
  }
  return best;
}
