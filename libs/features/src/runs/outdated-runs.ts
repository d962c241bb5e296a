import { ENGINE_VERSION } from '@trails/swarm';
import { Refusal } from '../core';

interface Versioned {
  engineVersion: number;
}

export const ENDED_BY_UPGRADE =
  'The server was upgraded before this run ended. What it had found is kept. Start a new run to go on.';

/** No earlier engine is kept, so such a run is read from storage and never walked. */
export function isOutdated({ engineVersion }: Versioned): boolean {
  return engineVersion !== ENGINE_VERSION;
}

export function requireWalkable(run: Versioned): void {
  if (!isOutdated(run)) return;
  throw new Refusal(
    409,
    `This run was made by engine version ${run.engineVersion}, and this is version ${ENGINE_VERSION}. It can ` +
      'be opened, replayed and exported, but not walked again or varied. Start a new run with its request.',
  );
}
