import type { CitedFragment, Link, RunDetail, StartRun } from '@trails/contracts';
import { type ComponentType, lazy } from 'react';

/* Places where one feature shows inside another's screen. Entries are lazy, so they load with that screen. */

export interface FragmentSlotProps {
  fragment: CitedFragment;
  /** The run being read, where there is one. Its `hypothesisId` is what a judgement is made under. */
  run?: RunDetail;
}

export interface RunSlotProps {
  run: RunDetail;
}

export interface AskSlotProps {
  options: Partial<StartRun>;
  onChange: (change: Partial<StartRun>) => void;
}

/** Small controls in a row under each fragment card. */
export const fragmentActions: ComponentType<FragmentSlotProps>[] = [
  lazy(() => import('../models/rationale')),
  lazy(() => import('../commons/fragment-marks')),
  lazy(() => import('../teamwork/comment-action')),
  lazy(() => import('../what-if/suppress-action')),
  lazy(() => import('../ask/start-here-action')),
  lazy(() => import('../corrections/draw-link-action')),
];

/** Small controls under a link's reason, in a corridor and in the fragment drawer. */
export const linkActions: ComponentType<{ link: Link; run?: RunDetail }>[] = [
  lazy(() => import('../commons/link-marks')),
  lazy(() => import('../corrections/link-actions')),
];

/** Buttons in the header of a name's page. `fragmentIds` are the mentions shown. */
export const nameActions: ComponentType<{ name: string; fragmentIds: string[] }>[] = [
  lazy(() => import('../corrections/name-actions')),
];

/** Buttons in the header of a document's page. */
export const documentActions: ComponentType<{ documentId: string }>[] = [
  lazy(() => import('../evidence/document-actions')),
  lazy(() => import('../warden/document-revert')),
];

/** Buttons in the header of a run's page. */
export const runActions: ComponentType<RunSlotProps>[] = [
  lazy(() => import('../commons/bundle-action')),
  lazy(() => import('../finding/finding-action')),
];

/** Notices above a run's corridor. */
export const runNotices: ComponentType<RunSlotProps>[] = [
  lazy(() => import('../models/scoring-notice')),
  lazy(() => import('../what-if/what-if-notice')),
  lazy(() => import('../corrections/scope-notice')),
  lazy(() => import('../commons/warmth-notice')),
  lazy(() => import('../warden/reverted-notice')),
];

/** Further tabs beside a run's map. */
export const runPanels: { id: string; label: string; Panel: ComponentType<RunSlotProps> }[] = [
  { id: 'what-if', label: 'What if', Panel: lazy(() => import('../what-if/what-if-panel')) },
  { id: 'model', label: 'Model', Panel: lazy(() => import('../models/model-panel')) },
];

/** Further fields among a run's options. */
export const askOptions: ComponentType<AskSlotProps>[] = [
  lazy(() => import('../corrections/scope-fields')),
  lazy(() => import('../commons/cold-option')),
];

/** Sections of a case's Manage page. */
export const caseSections: ComponentType[] = [
  lazy(() => import('../cases/problems-section')),
  lazy(() => import('../cases/export-section')),
  lazy(() => import('../finding/tables-section')),
  lazy(() => import('../cases/reset-section')),
  lazy(() => import('../teamwork/case-sections')),
];

/** Shown under the case's title in the sidebar. */
export const caseSidebar: ComponentType[] = [
  lazy(() => import('../warden/broken-chain-notice')),
  lazy(() => import('../teamwork/presence')),
];
