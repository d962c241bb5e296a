import { SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useCase } from '../app/scope';

const TABS = [
  { value: 'map', label: 'Link chart' },
  { value: 'map/fragments', label: 'Fragment map' },
];

export function MapTabs({ current }: { current: 'map' | 'map/fragments' }): ReactNode {
  const { path } = useCase();
  const navigate = useNavigate();
  return (
    <SegmentedControl
      size="xs"
      aria-label="Kind of map"
      data={TABS}
      value={current}
      onChange={(page) => void navigate(`${path}/${page}`)}
    />
  );
}
