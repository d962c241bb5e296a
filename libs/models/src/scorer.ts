import { KEYWORD_SCORING, type FragmentJudgement, type RunRequest, type Scoring } from '@trails/contracts';
import { ONE, type CaseGraph } from '@trails/graph';
import { createManifest, type Judgements, type Manifest } from '@trails/swarm';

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

export function judgedIds(judgements: Judgements | undefined): string[] {
  return [...new Set([...(judgements?.relevance ?? []), ...(judgements?.stances ?? [])].map(([id]) => id))];
}

/** Most relevant first. */
export function listJudgements({
  judgements,
  rationales,
}: Pick<Scored, 'judgements' | 'rationales'>): FragmentJudgement[] {
  const relevances = new Map(judgements?.relevance.map(([id, relevance]) => [id, relevance / ONE]));
  const stances = new Map(judgements?.stances.map(([id, stance]) => [id, stance]));
  return judgedIds(judgements)
    .map((fragmentId) => ({
      fragmentId,
      relevance: relevances.get(fragmentId) ?? null,
      stance: stances.get(fragmentId) ?? 'unjudged',
      rationale: rationales.get(fragmentId) ?? null,
    }))
    .sort((left, right) => (right.relevance ?? -1) - (left.relevance ?? -1));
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
