/** Long work that pauses now and then, so that whoever drives it can attend to something else. */
export type Steps<Result = void> = Generator<void, Result, void>;

const FRAGMENTS_PER_STEP = 1024;

export function* inSteps(fragments: Int32Array, visit: (fragment: number) => void): Steps {
  for (let start = 0; start < fragments.length; start += FRAGMENTS_PER_STEP) {
    const end = Math.min(start + FRAGMENTS_PER_STEP, fragments.length);
    for (let at = start; at < end; at++) visit(fragments[at]);
    yield;
  }
}

export function withoutPause<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
