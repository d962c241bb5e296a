import type { Scope } from '@trails/contracts';
import type { CaseGraph } from '@trails/graph';
import { hitTest } from '../manifest/packed-hits';
import { sourceKey, type Manifest } from '../manifest/manifest';

export type Admission = (fragment: number) => boolean;

/** Which fragments a run may read: those that are in its scope and not suppressed. */
export function admissionFor(graph: CaseGraph, { suppressed, scope }: Manifest): Admission | undefined {
  if (suppressed.length === 0 && !scope) return undefined;
  const hidden = new Set(suppressed.map((id) => graph.indexOf(id)));
  const isInTime = dateFilter(scope ?? {});
  const isWanted = scope?.sources && sourceFilter(graph.hash, scope.sources);
  const isHit = scope?.hits === undefined ? undefined : hitTest(scope.hits);
  return (fragment) => {
    if (hidden.has(fragment) || isHit?.(fragment) === false) return false;
    const { date, source } = graph.fragments.passage(fragment);
    if (isWanted && !isWanted(source ?? '')) return false;
    return !isInTime || isInTime(date);
  };
}

/** Undefined where any date will do. */
export function dateFilter({ from, to, includeUndated }: Scope): ((date?: string) => boolean) | undefined {
  if (from === undefined && to === undefined) return undefined;
  return (date) => {
    if (date === undefined) return includeUndated === true;
    // A date may be as coarse as a year, so the limits are cut to its length.
    const day = date.slice(0, 10);
    return (!from || day >= from.slice(0, day.length)) && (!to || day <= to.slice(0, day.length));
  };
}

function sourceFilter(graphHash: string, keys: string[]): (source: string) => boolean {
  const wanted = new Set(keys);
  const answers = new Map<string, boolean>();
  return (source) => {
    if (!answers.has(source)) answers.set(source, wanted.has(sourceKey(graphHash, source)));
    return answers.get(source)!;
  };
}
