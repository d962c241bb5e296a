import { describeScope, isSameWording, type Matrix, type RunRequest } from '@trails/contracts';

export type ColumnRun = Pick<Matrix['columns'][number], 'runId' | 'runLimits' | 'runWording'>;

function describeLimits({ scope, start, suppressed }: RunRequest): string {
  return [
    describeScope(scope),
    suppressed?.length &&
      `It left out ${suppressed.length === 1 ? 'a fragment' : `${suppressed.length} fragments`}.`,
    start && 'It began at a chosen fragment.',
  ]
    .filter(Boolean)
    .join(' ');
}

/**
 * The run that speaks for a hypothesis in the matrix. One that saw only part of the evidence, or asked something
 * else, would show too little against it, so it is the last resort. `runs` come newest first.
 */
export function chooseColumnRun<Run extends { id: string; request: RunRequest }>(
  text: string,
  runs: Run[],
  isOutdated: (run: Run) => boolean,
): ColumnRun {
  const choices = runs.map((run): ColumnRun => ({
    runId: run.id,
    runLimits: describeLimits(run.request),
    runWording: isSameWording(run.request.question, text)
      ? 'current'
      : isOutdated(run)
        ? 'outdated'
        : 'earlier',
  }));
  const usable = choices.filter(({ runWording }) => runWording !== 'outdated');
  return (
    usable.find(({ runLimits }) => !runLimits) ??
    usable.at(0) ??
    choices.at(0) ?? { runId: null, runLimits: '', runWording: 'current' }
  );
}
