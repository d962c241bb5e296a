import { type CitedFragment, describePlace, type RunDetail } from '@trails/contracts';

export function digestFragment({
  id,
  text,
  title,
  documentName,
  locator,
  date,
  source,
  reliability,
}: CitedFragment): object {
  return {
    id,
    text,
    title,
    document: documentName,
    place: describePlace(locator),
    date,
    source,
    reliability,
  };
}

/** A run without its ticks, which would fill a model's context and tell it nothing. */
export function digestRun({
  id,
  status,
  failure,
  hash,
  request,
  scoring,
  result,
  fragments,
}: RunDetail): object {
  const { corridors = [], contrary = [], outcome, unmatchedTerms } = result ?? {};
  const named = new Set([
    ...corridors.flatMap(({ steps }) => steps.map((step) => step.fragmentId)),
    ...contrary.flatMap(({ fragmentId, against }) => [fragmentId, against]),
  ]);
  return {
    runId: id,
    status,
    failure,
    hash,
    request,
    scoring,
    outcome,
    unmatchedTerms,
    corridors: corridors.map(({ steps, ...corridor }) => ({
      ...corridor,
      steps: steps.map(({ fragmentId, link, score, stance }) => ({
        fragmentId,
        linkedBy: link?.reason,
        score,
        stance,
      })),
    })),
    contrary,
    fragments: fragments.filter((fragment) => named.has(fragment.id)).map(digestFragment),
  };
}
