import {
  createManifest,
  type Manifest,
  Walk,
  withOneAgent,
  withoutTrails,
  withParameters,
} from '@trails/swarm';
import { K } from '../scoring/measures';
import type { IndexedCorpus } from '../sets/indexed-corpus';
import type { Method } from './method';

export type Variation = (manifest: Manifest) => Manifest;

export interface WalkVariant {
  label: string;
  vary: Variation;
}

export type WalkName = 'swarm' | 'trails-off' | 'no-scent' | 'single-agent';

/** The swarm and its ablations. All make the same number of moves. */
export function walkVariants(trailsOffNoise: number): Record<WalkName, WalkVariant> {
  return {
    swarm: { label: 'Swarm', vary: (manifest) => manifest },
    'trails-off': { label: 'Trails off', vary: (manifest) => withoutTrails(manifest, trailsOffNoise) },
    // Agents still branch from each other's paths, but a trail's level neither draws nor repels them.
    'no-scent': {
      label: 'No scent',
      vary: (manifest) => withParameters(manifest, { attraction: 0, repellent: 0 }),
    },
    'single-agent': { label: 'One agent', vary: withOneAgent },
  };
}

export function startWalk({ graph }: IndexedCorpus, question: string, seed: string, vary: Variation): Walk {
  return new Walk(graph, vary(createManifest(graph, { question, seed })));
}

export function walkMethod({ label, vary }: WalkVariant): Method {
  return {
    label,
    stochastic: true,
    rank: (corpus, queries, seed) =>
      queries.map(({ text }) => corpus.passageIds(startWalk(corpus, text, seed, vary).finish().ranking(), K)),
  };
}
