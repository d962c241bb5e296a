import type { Findings } from '@trails/contracts';
import type { CommonsSlice } from '@trails/swarm';

/** A fragment among the cold run's first few was pushed out if it is not among twice as many of the warm run's. */
const BEST = 5;
export const DISPLACEMENT_DEPTH = 2 * BEST;

type Outcome = Pick<Findings, 'answer' | 'corridors' | 'ranking'>;

/** Something that a run would have shown without the commons. */
export interface Displacement {
  fragmentId: string;
  /** The cold answer cites it. Otherwise it is only among the cold run's best. */
  wasCited: boolean;
  /** The fragments and links whose rejection held it back. */
  rejected: string[];
  /** Where there are none: those that were lifted into its place. */
  lifted: string[];
}

const rankedIn = ({ ranking }: Outcome, depth: number): string[] =>
  ranking.slice(0, depth).map(({ fragmentId }) => fragmentId);

const citedIn = ({ answer }: Outcome): string[] => answer?.fragmentIds ?? [];

/** The fragments and links of the first corridor that passes through a fragment. */
function wayThrough({ corridors }: Outcome, id: string): string[] {
  const corridor = corridors.find(({ steps }) => steps.some(({ fragmentId }) => fragmentId === id));
  return corridor?.steps.flatMap(({ fragmentId, link }) => (link ? [fragmentId, link.id] : fragmentId)) ?? [];
}

/** Compares a warm run with its cold twin, and traces each loss to the biases behind it. */
export function displacedBy(slice: CommonsSlice, cold: Outcome, warm: Outcome): Displacement[] {
  const biases = new Map([...slice.fragments, ...slice.links]);
  const biased = (sign: number, ids: string[]): string[] =>
    [...new Set(ids)].filter((id) => sign * (biases.get(id) ?? 0) > 0);
  const [coldCited, warmCited] = [citedIn(cold), citedIn(warm)];
  const warmBest = rankedIn(warm, DISPLACEMENT_DEPTH);
  const lost = [
    ...coldCited.filter((id) => !warmCited.includes(id)),
    ...rankedIn(cold, BEST).filter((id) => !warmBest.includes(id) && !warmCited.includes(id)),
  ];
  return [...new Set(lost)].map((fragmentId) => {
    const wasCited = coldCited.includes(fragmentId);
    const direct = biased(-1, [fragmentId]);
    const rejected = direct.length > 0 ? direct : biased(-1, wayThrough(cold, fragmentId));
    const rivals = (wasCited ? warmCited : warmBest).flatMap((id) => [id, ...wayThrough(warm, id)]);
    const lead = Math.max(0, biases.get(fragmentId) ?? 0);
    const lifted = rejected.length > 0 ? [] : biased(1, rivals).filter((id) => biases.get(id)! > lead);
    return { fragmentId, wasCited, rejected, lifted };
  });
}
