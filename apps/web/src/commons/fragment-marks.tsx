import type { ReactNode } from 'react';
import type { FragmentSlotProps } from '../app/slots';
import { MarkButtons } from './mark-buttons';

export default function FragmentMarks({ fragment, run }: FragmentSlotProps): ReactNode {
  if (!run || fragment.erased || fragment.withdrawn) return null;
  return <MarkButtons hypothesisId={run.hypothesisId} target="fragment" targetId={fragment.id} />;
}
