import { ActionIcon, Group, Slider, Text } from '@mantine/core';
import {
  IconChevronLeft,
  IconChevronRight,
  IconPlayerPauseFilled,
  IconPlayerPlayFilled,
  IconPlayerSkipForward,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Term } from '../ui/term';
import type { Player } from './use-player';

export function PlayerBar({
  player: { tick, lastTick, playing, play, seek },
}: {
  player: Player;
}): ReactNode {
  return (
    <Group
      gap={6}
      px="md"
      py={10}
      wrap="nowrap"
      bg="var(--mantine-color-body)"
      style={{ borderTop: '1px solid var(--line)' }}
    >
      <ActionIcon
        size="lg"
        radius="xl"
        aria-label={playing ? 'Pause' : 'Play'}
        disabled={lastTick === 0}
        onClick={playing ? () => seek(tick) : play}
      >
        {playing ? <IconPlayerPauseFilled size={16} /> : <IconPlayerPlayFilled size={16} />}
      </ActionIcon>
      <ActionIcon variant="subtle" color="gray" aria-label="Back one tick" onClick={() => seek(tick - 1)}>
        <IconChevronLeft size={18} />
      </ActionIcon>
      <ActionIcon variant="subtle" color="gray" aria-label="Forward one tick" onClick={() => seek(tick + 1)}>
        <IconChevronRight size={18} />
      </ActionIcon>
      <Slider
        flex={1}
        mx={4}
        size="sm"
        color="amber.6"
        thumbLabel="Tick"
        thumbSize={16}
        label={null}
        min={0}
        max={Math.max(1, lastTick)}
        value={tick}
        onChange={seek}
        disabled={lastTick === 0}
      />
      <ActionIcon variant="subtle" color="gray" aria-label="Skip to the end" onClick={() => seek(lastTick)}>
        <IconPlayerSkipForward size={16} />
      </ActionIcon>
      <Text size="xs" c="dimmed" w={92} ta="right" style={{ fontVariantNumeric: 'tabular-nums' }}>
        <Term name="tick">Tick</Term> {tick} of {lastTick}
      </Text>
    </Group>
  );
}
