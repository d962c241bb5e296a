import { Badge } from '@mantine/core';
import type { Corridor } from '@trails/contracts';
import type { ReactNode } from 'react';
import { capitalise } from '../ui/format';
import { Term } from '../ui/term';

export function SupportBadge({ support }: Pick<Corridor, 'support'>): ReactNode {
  return (
    <Badge flex="none" color={{ strong: 'pine', moderate: 'amber', weak: 'red' }[support]}>
      <Term name="support">{capitalise(support)} chain</Term>
    </Badge>
  );
}
