import { Anchor, Group, Popover, Stack, Text } from '@mantine/core';
import { IconScale } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { MarkButtons } from '../commons/mark-buttons';
import { CardAction } from '../ui/card-action';

/** Marks a fragment under any of the case's hypotheses, with or without a run. */
export function WeighAction({ fragmentId }: { fragmentId: string }): ReactNode {
  const { path, state } = useCase();
  return (
    <Popover
      width={420}
      position="bottom-start"
      shadow="md"
      middlewares={{ flip: true, shift: true, size: true }}
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <CardAction icon={IconScale} label="Weigh" hint="Mark it for or against a hypothesis." />
      </Popover.Target>
      <Popover.Dropdown style={{ overflowY: 'auto' }}>
        <Stack gap="xs">
          {state.hypotheses.map(({ id, text }, index) => (
            <Group key={id} role="group" aria-label={text} gap={4} align="flex-start">
              <Text size="xs" flex={1} miw={0} lineClamp={3} title={text} dir="auto">
                <b>H{index + 1}</b> {text}
              </Text>
              <MarkButtons hypothesisId={id} target="fragment" targetId={fragmentId} isSteady />
            </Group>
          ))}
          {state.hypotheses.length === 0 && (
            <Text size="sm">
              This case has no hypothesis yet.{' '}
              <Anchor component={Link} to={`${path}/matrix`} inherit underline="always">
                Add one
              </Anchor>
            </Text>
          )}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
