import type { CaseProblem } from '@trails/contracts';
import { toFixedPoint } from '../fixed-point';
import type { FragmentTable } from '../fragment-table';
import type { Segment } from '../segment/segment';
import { NO_KEY, type Edge } from './edge';

export interface DeclaredLink {
  from: number;
  to: number;
  type: string;
  strength: number;
  reason: string;
}

/** Links that a case file states outright. */
export class DeclaredLinks {
  readonly all: DeclaredLink[] = [];
  readonly dangling: CaseProblem[] = [];
  private readonly edges = new Map<number, Edge[]>();

  constructor(fragments: FragmentTable) {
    fragments.segments.forEach((segment, at) => {
      if (segment.links.length > 0) this.readSegment(segment, fragments.firsts[at]);
    });
  }

  from(fragment: number): readonly Edge[] {
    return this.edges.get(fragment) ?? [];
  }

  private readSegment(segment: Segment, first: number): void {
    const indexByKey = new Map(segment.passages.map(({ key }, position) => [key, first + position]));
    for (const link of segment.links) {
      const missing = [link.from, link.to].find((key) => !indexByKey.has(key));
      if (missing === undefined) {
        this.add({ ...link, from: indexByKey.get(link.from)!, to: indexByKey.get(link.to)! });
      } else {
        const message = `The link from "${link.from}" to "${link.to}" dangles: there is no fragment "${missing}".`;
        this.dangling.push({ kind: 'dangling-link', subject: `${link.from} -> ${link.to}`, message });
      }
    }
  }

  private add(link: DeclaredLink): void {
    if (link.from === link.to) return;
    this.all.push(link);
    this.addEdge(link.from, link.to, link);
    this.addEdge(link.to, link.from, link);
  }

  private addEdge(from: number, to: number, { type, strength, reason }: DeclaredLink): void {
    if (!this.edges.has(from)) this.edges.set(from, []);
    this.edges.get(from)!.push({ to, type, strength: toFixedPoint(strength), key: NO_KEY, reason });
  }
}
