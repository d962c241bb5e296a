import type { Matrix, MatrixCell } from '../routes/workbench';

interface Reading {
  sign: string;
  label: string;
  meaning: string;
}

export const READINGS: Record<MatrixCell['reading'], Reading> = {
  supports: {
    sign: '++',
    label: 'Supports',
    meaning: 'An analyst or a model judged that it supports the hypothesis.',
  },
  corridor: {
    sign: '+',
    label: 'On the corridor',
    meaning: 'It is a step of the best chain. Nobody has judged it.',
  },
  found: {
    sign: '○',
    label: 'Relevant',
    meaning: 'It ranked high or was kept. Nobody has judged which way it points.',
  },
  neutral: { sign: '∅', label: 'Rejected', meaning: 'An analyst set it aside as having no bearing.' },
  absent: { sign: '·', label: 'Not raised', meaning: 'Its run did not rank it high.' },
  split: { sign: '±', label: 'Both ways', meaning: 'It is marked both as support and as contradiction.' },
  'disputes-corridor': {
    sign: '−',
    label: 'Disputes a step',
    meaning: 'It conflicts with a step of the best chain.',
  },
  contradicts: {
    sign: '−−',
    label: 'Contradicts',
    meaning: 'An analyst or a model judged that it contradicts the hypothesis.',
  },
  'not-run': {
    sign: '?',
    label: 'Not run',
    meaning: 'This hypothesis has no finished run in its present meaning.',
  },
};

/** Why a column's run says less than a full run in the hypothesis's present words would. Empty where it does not. */
export function describeColumnRun({ runWording, runLimits }: Matrix['columns'][number]): string {
  if (runWording === 'outdated') return 'It has been reworded since its last run, which no longer counts.';
  return `${runWording === 'earlier' ? 'Its run was on earlier words.' : ''} ${runLimits}`.trim();
}
