import {
  citedByAnswer,
  type CitedFragment,
  contraryTo,
  describeChecking,
  describePlace,
  describeTie,
  offeredCorridors,
  type RunDetail,
  type RunResult,
  tellAnswer,
} from '@trails/contracts';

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

/** The caller is a model, so the answer comes with the cautions that a person would read beside it. */
function digestAnswer(result: RunResult): object | undefined {
  const told = tellAnswer(result);
  if (!told) return undefined;
  const summary = [`${told.status}.`, told.verdict, told.trust, ...told.notes].filter(Boolean).join(' ');
  return { summary, ...result.answer };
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
  const { outcome, unmatchedTerms } = result ?? {};
  const corridors = offeredCorridors(result);
  const contrary = result ? contraryTo(result) : [];
  const named = new Set([
    ...citedByAnswer(result?.answer),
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
    answer: result ? digestAnswer(result) : undefined,
    unmatchedTerms,
    corridors: corridors.map(({ steps, ...corridor }) => ({
      ...corridor,
      steps: steps.map(({ fragmentId, link, score, stance, tie }) => ({
        fragmentId,
        tie: tie && describeTie(tie),
        quote: tie && fragments.find((each) => each.id === fragmentId)?.text.slice(tie.start, tie.end),
        linkedBy: link?.reason,
        score,
        stance,
      })),
    })),
    contrary,
    contraryNote: result && describeChecking(result, contrary.length),
    fragments: fragments.filter((fragment) => named.has(fragment.id)).map(digestFragment),
  };
}
