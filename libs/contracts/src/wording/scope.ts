import type { Scope } from '../engine';

/** Why no run can be made within a scope, if so. */
export function scopeFault({ from, to }: Scope = {}): string | undefined {
  return from && to && from > to ? 'The last day comes before the first.' : undefined;
}

/** What a run was limited to, in whole sentences. Empty for a run on all the evidence. */
export function describeScope(scope: Scope = {}, formatDate = (iso: string): string => iso): string {
  const { from, to, includeUndated, sources, q } = scope;
  const limits = [
    q && `found by the search “${q}”`,
    sources && `by ${sources.join(' or ')}`,
    from && `dated ${formatDate(from)} or later`,
    to && `dated ${formatDate(to)} or earlier`,
  ].filter(Boolean);
  if (limits.length === 0) return '';
  const undated = (from ?? to) ? ` Undated evidence was ${includeUndated ? 'kept' : 'left out'}.` : '';
  return `This run read only evidence ${limits.join(', ')}.${undated}`;
}
