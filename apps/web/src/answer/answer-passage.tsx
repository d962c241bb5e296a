import { Anchor, Group, Text } from '@mantine/core';
import { type AnswerPassage, type RunDetail, tidy } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useChosenCorridor } from '../corridor/use-chosen-corridor';
import { Citation } from '../evidence/fragment-card';
import { Quotation, Words } from '../evidence/quotation';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { fragmentOf } from '../runs/run-facts';

/** Leads to the passage around the words: in the chain below where it is a step, and else in the drawer. */
function InContext({ run, fragmentId }: { run: RunDetail; fragmentId: string }): ReactNode {
  const [, open] = useOpenFragment();
  const step =
    useChosenCorridor(run).corridor?.steps.findIndex((each) => each.fragmentId === fragmentId) ?? -1;
  const show = (): void =>
    step < 0
      ? open(fragmentId)
      : document.querySelector(`[data-step="${run.id} ${step}"]`)?.scrollIntoView({ behavior: 'smooth' });
  return (
    <Anchor component="button" size="xs" underline="always" flex="none" onClick={show}>
      {step < 0 ? 'In context' : `Step ${step + 1}`}
    </Anchor>
  );
}

interface Props extends AnswerPassage {
  run: RunDetail;
  terms: string[];
}

export function Passage({ run, fragmentId, quote, terms }: Props): ReactNode {
  const fragment = fragmentOf(run, fragmentId);
  return (
    <>
      {quote === undefined ? (
        <Quotation fragment={fragment} terms={terms} />
      ) : (
        <Text component="blockquote" className="evidence" dir="auto">
          “<Words fragment={fragment} text={tidy(quote)} />”
        </Text>
      )}
      <Group justify="space-between" align="baseline" wrap="nowrap" gap="xs">
        <Citation fragment={fragment} />
        {!fragment.erased && <InContext run={run} fragmentId={fragmentId} />}
      </Group>
    </>
  );
}
