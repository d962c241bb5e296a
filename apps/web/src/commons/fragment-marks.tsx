import type { CitedFragment } from '@trails/contracts';
import type { ReactNode } from 'react';
import type { FragmentProps } from '../app/shared-props';
import { MarkButtons } from './mark-buttons';

export const canBeMarked = ({ erased, withdrawn, superseded, currentId }: CitedFragment): boolean =>
  !erased && !withdrawn && !(superseded && !currentId);

export function FragmentMarks({ fragment, run }: FragmentProps): ReactNode {
  if (!run || !canBeMarked(fragment)) return null;
  return (
    <MarkButtons
      hypothesisId={run.hypothesisId}
      target="fragment"
      targetId={fragment.currentId ?? fragment.id}
    />
  );
}
