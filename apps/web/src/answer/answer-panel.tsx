import { Anchor, Stack, Text, Title } from '@mantine/core';
import { type AnswerSection, type RunDetail, tellAnswer } from '@trails/contracts';
import { type ReactNode, useMemo, useState } from 'react';
import type { RunProps } from '../app/shared-props';
import { FragmentCard } from '../evidence/fragment-card';
import { fragmentOf, hasSetOut } from '../runs/run-facts';
import classes from './answer.module.css';
import { Passage } from './answer-passage';

/** More would push the chain out of sight. */
const SHOWN_AT_FIRST = 2;

function Section({ run, role, title, passages }: AnswerSection & { run: RunDetail }): ReactNode {
  const isList = role === 'quotes' && ['list', 'connection'].includes(run.result?.answer?.form ?? '');
  const [isWhole, setWhole] = useState(isList || role === 'nearest');
  const shown = isWhole ? passages : passages.slice(0, role === 'quotes' ? 1 : SHOWN_AT_FIRST);
  const terms = useMemo(
    () => run.result?.corridors.at(0)?.steps.flatMap((step) => step.terms) ?? [],
    [run.result],
  );
  return (
    <div>
      <h3 className="eyebrow">{title}</h3>
      <ul className={classes.passages} data-role={role} aria-label={title}>
        {shown.map((passage, index) => (
          <li key={index}>
            {role === 'nearest' ? (
              <FragmentCard fragment={fragmentOf(run, passage.fragmentId)} run={run} terms={terms} />
            ) : (
              <Passage run={run} terms={terms} {...passage} />
            )}
          </li>
        ))}
      </ul>
      {shown.length < passages.length && (
        <Anchor component="button" size="xs" underline="always" onClick={() => setWhole(true)}>
          Show {passages.length - shown.length} more
        </Anchor>
      )}
    </div>
  );
}

/** What a run found, in the words of the evidence. `children` are notices that bear on all of it. */
export function AnswerPanel({ run, children }: RunProps & { children?: ReactNode }): ReactNode {
  const told = run.result && hasSetOut(run) && tellAnswer(run.result);
  if (!told) return children && <Stack gap={6}>{children}</Stack>;
  return (
    <Stack component="section" aria-label="Answer" gap="sm">
      <Stack gap={6}>
        <Title order={2} size="h3">
          {run.status === 'finished' ? told.status : `So far: ${told.status.toLowerCase()}`}
        </Title>
        {told.verdict && (
          <Text size="sm" fw={600}>
            {told.verdict}
          </Text>
        )}
        <Text size="sm">{told.trust}</Text>
        {told.notes.map((note, index) => (
          <Text key={index} size="sm" c="var(--trail-text)" style={{ overflowWrap: 'anywhere' }}>
            {note}
          </Text>
        ))}
        {children}
      </Stack>
      {told.sections.map((section) => (
        <Section key={section.role} run={run} {...section} />
      ))}
    </Stack>
  );
}
