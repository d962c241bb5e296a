import type { Stance } from '@trails/contracts';
import { parseLinkId, SIMILAR_MEANING, statedEdge, typeInId, type CaseGraph, type Edge } from '@trails/graph';
import type { Manifest } from '../manifest/manifest';

export { SIMILAR_MEANING };

/** What a run is told beyond its question, by the commons and by a model, looked up by fragment number. */
export class Guidance {
  readonly fragmentBiases: Map<number, number>;
  readonly judgedRelevance: Map<number, number>;
  readonly stances: Map<number, Stance>;
  readonly judgedEdges = new Map<number, Edge[]>();
  private readonly linkBiases = new Map<number, { to: number; type: string; bias: number }[]>();

  constructor(
    private readonly graph: CaseGraph,
    { commons, judgements }: Manifest,
  ) {
    this.fragmentBiases = this.byFragment(commons?.fragments ?? []);
    this.judgedRelevance = this.byFragment(judgements?.relevance ?? []);
    this.stances = this.byFragment(judgements?.stances ?? []);
    for (const [id, bias] of commons?.links ?? []) {
      const ends = parseLinkId(id);
      if (ends)
        this.addBothWays(this.linkBiases, ends.from, ends.to, (to) => ({ to, type: ends.type, bias }));
    }
    for (const [one, other, strength] of judgements?.links ?? []) {
      const reason = 'a model finds them close in meaning';
      this.addBothWays(this.judgedEdges, one, other, (to) =>
        statedEdge(to, SIMILAR_MEANING, strength, reason),
      );
    }
  }

  linkBias(from: number, edge: Edge): number {
    if (this.linkBiases.size === 0) return 0;
    return (
      this.linkBiases.get(from)?.find(({ to, type }) => to === edge.to && type === typeInId(edge.type))
        ?.bias ?? 0
    );
  }

  /** The fragments that could be starts although the question's words might not find them. */
  recommended(): number[] {
    return [...this.fragmentBiases, ...this.judgedRelevance]
      .filter(([, value]) => value > 0)
      .map(([at]) => at);
  }

  private byFragment<Value>(entries: [string, Value][]): Map<number, Value> {
    const found = new Map(entries.map(([id, value]) => [this.graph.indexOf(id), value]));
    found.delete(-1);
    return found;
  }

  private addBothWays<Entry>(
    into: Map<number, Entry[]>,
    oneId: string,
    otherId: string,
    entry: (to: number) => Entry,
  ): void {
    const [one, other] = [this.graph.indexOf(oneId), this.graph.indexOf(otherId)];
    if (one < 0 || other < 0 || one === other) return;
    into.set(one, [...(into.get(one) ?? []), entry(other)]);
    into.set(other, [...(into.get(other) ?? []), entry(one)]);
  }
}
