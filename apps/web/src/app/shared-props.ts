import type { CitedFragment, RunDetail, StartRun } from '@trails/contracts';

export interface FragmentProps {
  fragment: CitedFragment;
  /** The run being read, where there is one. Its `hypothesisId` is what a judgement is made under. */
  run?: RunDetail;
}

export interface RunProps {
  run: RunDetail;
}

export interface AskProps {
  options: Partial<StartRun>;
  onChange: (change: Partial<StartRun>) => void;
}
