import { KEYWORD_SCORING, type FragmentJudgement, type RunRequest, type Scoring } from '@trails/contracts';
import { ONE, type CaseGraph } from '@trails/graph';
import { createManifest, Walk, type Judgements, type Manifest } from '@trails/swarm';

export interface Scored {
  /** The request, with a model's framings if it had none of its own. */
  request: RunRequest;
  /** Absent when no model judged anything. */
  judgements?: Judgements;
  /** By fragment id. They stay out of the manifest, which must hold nothing that erasure has to remove. */
  rationales: Map<string, string>;
  scoring: Scoring;
}

export type OnProgress = (done: number, total: number) => void | Promise<void>;

/** Judges before the walk. A model's fault is never thrown: it becomes a note, and keywords take over. */
export interface Scorer {
  score(graph: CaseGraph, request: RunRequest, onProgress?: OnProgress): Promise<Scored>;
}

export const keywordScorer: Scorer = {
  score: (_graph, request) => Promise.resolve({ request, rationales: new Map(), scoring: KEYWORD_SCORING }),
};

export function withJudgements(manifest: Manifest, judgements: Judgements | null | undefined): Manifest {
  return judgements ? { ...manifest, judgements } : manifest;
}

/** Most relevant first. */
export function listJudgements({
  judgements,
  rationales,
}: Pick<Scored, 'judgements' | 'rationales'>): FragmentJudgement[] {
  const stances = new Map(judgements?.stances.map(([id, stance]) => [id, stance]));
  return (judgements?.relevance ?? [])
    .toSorted(([, left], [, right]) => right - left)
    .map(([fragmentId, relevance]) => ({
      fragmentId,
      relevance: relevance / ONE,
      stance: stances.get(fragmentId) ?? 'unjudged',
      rationale: rationales.get(fragmentId) ?? null,
    }));
}

/**
 * The manifest of the walk that scouts for what to judge. It ignores the seed, the length and what is
 * suppressed, so that runs which differ only in those are judged alike and ask a model nothing new.
 */
export function scoutingManifest(
  graph: CaseGraph,
  { question, framings, start, scope }: RunRequest,
): Manifest {
  return createManifest(graph, { question, framings, start, scope, seed: 'scout' });
}

/** The best matches and what a walk reaches from them, best first. */
export function scout(graph: CaseGraph, manifest: Manifest, limit: number): number[] {
  const ranking = new Walk(graph, manifest).finish().ranking(limit);
  return ranking.map(({ fragmentId }) => graph.indexOf(fragmentId));
}
