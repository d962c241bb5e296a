import type { Contrary, Corridor } from '../engine';
import { capitalise } from './text';

const VERBS: Record<Contrary['kind'], string> = {
  contradicts: 'contradicts',
  'possible-conflict': 'may conflict with',
  'possibly-superseded': 'may be superseded by',
};

/** A fragment to quote once, with all that it disputes. */
export interface Objection {
  fragmentId: string;
  disputes: { claim: string; reason: string }[];
}

/** Whether contrary evidence disputes the hypothesis or this corridor, and not only a runner-up. */
export function bearsOn(corridor: Corridor | undefined, { fragmentId, against }: Contrary): boolean {
  return (
    against === null || !!corridor?.steps.some((step) => [fragmentId, against].includes(step.fragmentId))
  );
}

/** A run's contrary evidence as a reader of one corridor needs it. `nameOf` names a fragment off the corridor. */
export function listObjections(
  corridor: Corridor | undefined,
  contrary: Contrary[],
  nameOf: (fragmentId: string) => string,
): { direct: Objection[]; elsewhere: Objection[] } {
  const steps = corridor?.steps ?? [];
  const stepOf = (id: string): number => steps.findIndex(({ fragmentId }) => fragmentId === id) + 1;
  const name = (id: string | null): string =>
    id === null ? 'the hypothesis' : stepOf(id) > 0 ? `step ${stepOf(id)}` : nameOf(id);
  const group = (entries: Contrary[]): Objection[] => {
    const disputes = new Map<string, Objection['disputes']>();
    for (const { fragmentId, against, kind, reason } of entries) {
      // Where a step is itself the disputed statement, the fragment worth reading is the other one.
      // A reason speaks of the entry's own fragment as "it", so the claim names that one first.
      const [shown, claim] =
        against !== null && stepOf(fragmentId) > 0
          ? [against, `${name(fragmentId)} ${VERBS[kind]} this`]
          : [fragmentId, `${VERBS[kind]} ${name(against)}`];
      const dispute = { claim: capitalise(claim), reason: capitalise(reason) };
      disputes.set(shown, [...(disputes.get(shown) ?? []), dispute]);
    }
    return Array.from(disputes, ([fragmentId, each]) => ({ fragmentId, disputes: each }));
  };
  return {
    direct: group(contrary.filter((entry) => bearsOn(corridor, entry))),
    elsewhere: group(contrary.filter((entry) => !bearsOn(corridor, entry))),
  };
}
