import { ActionIcon, Group, Menu } from '@mantine/core';
import {
  IconArchive,
  IconArrowBarToUp,
  IconArrowDown,
  IconArrowUp,
  IconDots,
  IconMessageQuestion,
} from '@tabler/icons-react';
import { type Hypothesis, type HypothesisState, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { EditHypothesisButton } from './edit-hypothesis';

/** Edits, moves or archives an active hypothesis. */
export function HypothesisControls({ hypothesis }: { hypothesis: Hypothesis }): ReactNode {
  const { params, state, canWrite } = useCase();
  const order = useAction(routes.orderHypotheses);
  const change = useAction(routes.setHypothesisState);
  const ids = state.hypotheses.map(({ id }) => id);
  const place = ids.indexOf(hypothesis.id);
  const moveTo = (to: number): void =>
    order.mutate({ params, body: { ids: ids.toSpliced(place, 1).toSpliced(to, 0, hypothesis.id) } });
  const become = (next: HypothesisState): void =>
    change.mutate({ params: { ...params, hypothesisId: hypothesis.id }, body: { state: next } });
  if (!canWrite) return null;
  return (
    <Group gap={0} wrap="nowrap" flex="none">
      <EditHypothesisButton hypothesis={hypothesis} />
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Move or archive H${place + 1}`}>
            <IconDots size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item
            leftSection={<IconArrowBarToUp size={15} />}
            disabled={place === 0}
            onClick={() => moveTo(0)}
          >
            Move to the top
          </Menu.Item>
          <Menu.Item
            leftSection={<IconArrowUp size={15} />}
            disabled={place === 0}
            onClick={() => moveTo(place - 1)}
          >
            Move up
          </Menu.Item>
          <Menu.Item
            leftSection={<IconArrowDown size={15} />}
            disabled={place === ids.length - 1}
            onClick={() => moveTo(place + 1)}
          >
            Move down
          </Menu.Item>
          <Menu.Divider />
          <Menu.Item leftSection={<IconArchive size={15} />} onClick={() => become('archived')}>
            Archive
          </Menu.Item>
          <Menu.Item leftSection={<IconMessageQuestion size={15} />} onClick={() => become('question')}>
            Keep as a plain question
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}
