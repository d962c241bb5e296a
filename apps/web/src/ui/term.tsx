import { Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';

export const glossary = {
  fragment: 'A passage of a document, word for word, with the place where it stands.',
  corridor: 'The strongest chain of linked passages that a run found.',
  run: 'One search: five agents walk from passage to passage, guided by each other’s trails.',
  trail: 'What agents leave on a link that led somewhere useful. It fades unless it is walked again.',
  tick: 'One round of a run, in which each agent makes one move.',
  framing: 'The question, or one part of it. Each agent searches for one of three.',
  seed: 'Fixes the run’s chance choices. The same seed gives exactly the same run on the same evidence and the same commons, which runs and marks change.',
  commons: 'The case’s memory: what earlier runs and analysts’ marks left for related questions.',
  support: 'How far the search trusts this chain to answer the question. It does not say what is true.',
  warm: 'A warm run is steered by the team’s earlier runs and marks on related questions. A cold run ignores them.',
  hash: 'A fingerprint of every move in the run. Verify walks the run again and compares.',
  unjudged: 'No person or model has said whether this passage supports the hypothesis.',
};

/** A word of the trade, explained on hover and on focus. */
export function Term({ name, children }: { name: keyof typeof glossary; children?: ReactNode }): ReactNode {
  return (
    <Tooltip label={glossary[name]}>
      <span
        tabIndex={0}
        style={{ textDecoration: 'underline dotted', textUnderlineOffset: 3, cursor: 'help' }}
      >
        {children ?? name}
      </span>
    </Tooltip>
  );
}
