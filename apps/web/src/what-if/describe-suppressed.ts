import type { RunDetail } from '@trails/contracts';
import { baseName, fragmentLabel } from '../evidence/citation';
import { fragmentOf } from '../runs/run-facts';
import { count } from '../ui/format';

const NAMED_SINGLY = 2;

/** What a what-if left out, in a few words. */
export function describeSuppressed(run: RunDetail): string {
  const ids = new Set(run.request.suppressed);
  if (ids.size <= NAMED_SINGLY)
    return [...ids].map((id) => `“${fragmentLabel(fragmentOf(run, id))}”`).join(' and ');
  const fragments = run.fragments.filter(({ id }) => ids.has(id));
  const shared = (values: (string | undefined)[]): string | undefined =>
    new Set(values).size === 1 ? values[0] : undefined;
  const origin =
    shared(fragments.map(({ source }) => source)) ??
    shared(fragments.map(({ documentName }) => baseName(documentName)));
  return count(ids.size, 'fragment') + (origin ? ` from ${origin}` : '');
}
