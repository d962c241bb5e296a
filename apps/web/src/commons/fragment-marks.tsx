import type { ReactNode } from 'react';
import type { FragmentProps } from '../app/shared-props';
import { MarkButtons } from './mark-buttons';

export function FragmentMarks({ fragment, run }: FragmentProps): ReactNode {
  if (!run || fragment.erased || fragment.withdrawn || (fragment.superseded && !fragment.currentId))
    return null;
  return (
    <MarkButtons
      hypothesisId={run.hypothesisId}
      target="fragment"
      targetId={fragment.currentId ?? fragment.id}
    />
  );
}
