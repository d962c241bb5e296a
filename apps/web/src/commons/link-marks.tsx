import { ERASED_TEXT, type Link, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { MarkButtons } from './mark-buttons';

export function LinkMarks({ link, run }: { link: Link; run?: RunDetail }): ReactNode {
  if (!run || link.reason === ERASED_TEXT) return null;
  return <MarkButtons hypothesisId={run.hypothesisId} target="link" targetId={link.id} />;
}
