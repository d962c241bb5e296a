import type { Manifest } from './manifest/manifest';
import type { Parameters } from './manifest/parameters';

/** The noise at which agents with no trails did best on the train splits; `npm run eval` finds it. */
export const TRAILS_OFF_NOISE = 1500;

export function withParameters(manifest: Manifest, changes: Partial<Parameters>): Manifest {
  return { ...manifest, parameters: { ...manifest.parameters, ...changes } };
}

/** The same agents, each knowing only its own path. */
export function withoutTrails(manifest: Manifest, noise = TRAILS_OFF_NOISE): Manifest {
  return withParameters(manifest, { trails: 0, noise });
}

/** One agent that makes as many moves as all of them did. */
export function withOneAgent(manifest: Manifest): Manifest {
  return { ...withParameters(manifest, { agents: 1 }), ticks: manifest.ticks * manifest.parameters.agents };
}
