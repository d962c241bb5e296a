import { Box, Group, Loader, Stack, Text, Timeline } from '@mantine/core';
import { IconCheck, IconX } from '@tabler/icons-react';
import { type Drill, DRILL_STEPS, type DrillStep } from '@trails/contracts';
import type { ReactNode } from 'react';
import { SourceLink } from '../evidence/fragment-card';
import { Quotation } from '../evidence/quotation';
import { CAUSES, Digest, Word } from './labels';
import { RowComparison } from './row-comparison';

const NO_TERMS: string[] = [];

/** A fragment that the honest corridor does not hold stands out in red. */
function Corridor({ drill, run }: { drill: Drill; run: NonNullable<DrillStep['run']> }): ReactNode {
  const honest = drill.steps[0].run?.corridor ?? [];
  return (
    <Stack gap={8}>
      {run.corridor.map((id) => {
        const fragment = drill.fragments.find((each) => each.id === id);
        const colour = `var(--mantine-color-${honest.includes(id) ? 'pine' : 'red'}-6)`;
        return (
          fragment && (
            <Box key={id} pl="sm" style={{ borderLeft: `3px solid ${colour}` }}>
              <Quotation fragment={fragment} terms={NO_TERMS} />
              <Group gap="xs">
                <SourceLink fragment={fragment} />
                {!honest.includes(id) && (
                  <Text size="xs" c="var(--against)">
                    Not in the honest corridor
                  </Text>
                )}
              </Group>
            </Box>
          )
        );
      })}
      <Text size="xs" c="dimmed">
        Last receipt: <Digest>{run.hash}</Digest>
      </Text>
    </Stack>
  );
}

function StepBody({ drill, step: { outcome, run, record } }: { drill: Drill; step: DrillStep }): ReactNode {
  return (
    <Stack gap="xs" mt={4}>
      <Text size="sm">{outcome}</Text>
      {run && <Corridor drill={drill} run={run} />}
      {record?.cause && (
        <>
          <Group gap="xs" fz="sm">
            <Word>{record.verdict}</Word>
            <Word>{record.action}</Word>
            {CAUSES[record.cause]}
          </Group>
          <RowComparison record={record} rows={record.rows?.filter(({ same }) => !same) ?? []} names={{}} />
        </>
      )}
    </Stack>
  );
}

export function DrillSteps({ drill }: { drill: Drill }): ReactNode {
  const { steps, status } = drill;
  return (
    <Timeline active={steps.length - 1} bulletSize={24} lineWidth={2}>
      {Object.values(DRILL_STEPS).map((title, index) => {
        const step = steps.at(index);
        const busy = status === 'running' && index === steps.length && (
          <Loader size={14} aria-label="Under way" />
        );
        const mark = step?.passed ? (
          <IconCheck size={14} aria-label="Passed" />
        ) : (
          <IconX size={14} aria-label="Failed" />
        );
        return (
          <Timeline.Item
            key={title}
            title={title}
            bullet={step ? mark : busy}
            color={step?.passed === false ? 'red' : undefined}
          >
            {step && <StepBody drill={drill} step={step} />}
          </Timeline.Item>
        );
      })}
    </Timeline>
  );
}
