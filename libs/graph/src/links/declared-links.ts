import type { CaseProblem, GraphEdit } from '@trails/contracts';
import { compareText } from '../canonical-json';
import { toFixedPoint } from '../fixed-point';
import type { FragmentTable } from '../fragment-table';
import { segmentFragments, type Segment } from '../segment/segment';
import { SHARED_NAME, statedEdge, type Edge } from './edge';

export interface DeclaredLink {
  from: number;
  to: number;
  type: string;
  strength: number;
  reason: string;
}

/** Links that a case file states or an analyst draws. What is declared of a pair replaces what is derived. */
export class DeclaredLinks {
  readonly dangling: CaseProblem[] = [];
  /** By one end, then by the other. A pair with no links has been cut. */
  private readonly pairs = new Map<number, Map<number, DeclaredLink[]>>();
  private readonly mappedBy = new Map<number, Segment>();

  constructor(fragments: FragmentTable, edits: readonly GraphEdit[]) {
    fragments.segments.forEach((segment, at) => {
      if (segment.links.length > 0) this.readSegment(segment, fragments.firsts[at]);
    });
    for (const edit of edits) {
      if (edit.kind !== 'draw-link' && edit.kind !== 'cut-link') continue;
      const [from, to] = [fragments.indexOf(edit.from), fragments.indexOf(edit.to)];
      if (from < 0 || to < 0) continue;
      if (edit.kind === 'cut-link') this.declare(from, to, []);
      else
        this.declare(from, to, [{ from, to, type: edit.type, strength: edit.strength, reason: edit.reason }]);
    }
  }

  /** In an order that does not depend on the order in which they were declared. */
  all(): DeclaredLink[] {
    return [...this.pairs]
      .flatMap(([end, others]) => [...others.values()].flat().filter(({ from }) => from === end))
      .sort(
        (left, right) => left.from - right.from || left.to - right.to || compareText(left.type, right.type),
      );
  }

  /** Whether somebody has drawn or cut the link between the two. */
  covers(one: number, other: number): boolean {
    return this.pairs.get(one)?.has(other) ?? false;
  }

  /** A fragment's derived links with the declared ones laid over them, strongest first. */
  overlay(fragment: number, derived: Edge[]): Edge[] {
    const others = this.pairs.get(fragment);
    if (!others) return derived;
    const declared = [...others].flatMap(([to, links]) =>
      links.map(({ type, strength, reason }) => statedEdge(to, type, toFixedPoint(strength), reason)),
    );
    const kept = derived.flatMap((edge) => {
      if (others.has(edge.to)) return [];
      if (!this.areMappedTogether(fragment, edge.to)) return [edge];
      return edge.type === SHARED_NAME ? [{ ...edge, strength: edge.strength >> 1 }] : [];
    });
    return [...declared, ...kept].sort((left, right) => right.strength - left.strength);
  }

  /** The author of a case file has said how its fragments connect, so only a name links two more, and weakly. */
  private areMappedTogether(one: number, other: number): boolean {
    return this.mappedBy.has(one) && this.mappedBy.get(one) === this.mappedBy.get(other);
  }

  private readSegment(segment: Segment, first: number): void {
    const indexByKey = new Map(segmentFragments(segment).map(({ key }, position) => [key, first + position]));
    for (const link of segment.links) {
      const [from, to] = [indexByKey.get(link.from), indexByKey.get(link.to)];
      if (from === undefined || to === undefined) {
        const missing = from === undefined ? link.from : link.to;
        const message = `The link from "${link.from}" to "${link.to}" dangles: there is no fragment "${missing}".`;
        this.dangling.push({ kind: 'dangling-link', subject: `${link.from} -> ${link.to}`, message });
        continue;
      }
      this.mappedBy.set(from, segment).set(to, segment);
      const ofOtherTypes = this.pairs
        .get(from)
        ?.get(to)
        ?.filter(({ type }) => type !== link.type);
      this.declare(from, to, [...(ofOtherTypes ?? []), { ...link, from, to }]);
    }
  }

  private declare(one: number, other: number, links: DeclaredLink[]): void {
    if (one === other) return;
    this.pairs.set(one, (this.pairs.get(one) ?? new Map<number, DeclaredLink[]>()).set(other, links));
    this.pairs.set(other, (this.pairs.get(other) ?? new Map<number, DeclaredLink[]>()).set(one, links));
  }
}
