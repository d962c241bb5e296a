import { Anchor, Button, Group } from '@mantine/core';
import type { EntitySummary } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { shorten } from '../ui/format';
import { TypeIcon } from './entity-types';

export const entityPath = (casePath: string, id: string): string => `${casePath}/names/${id}`;

export function fullLabel({ label, qualifier }: Pick<EntitySummary, 'label' | 'qualifier'>): string {
  return qualifier ? `${label} (${qualifier})` : label;
}

export function EntityLink({ entity }: { entity: EntitySummary }): ReactNode {
  return (
    <Group gap={6} wrap="nowrap" miw={0}>
      <TypeIcon type={entity.type} />
      <Anchor component={Link} to={entityPath(useCase().path, entity.id)} size="sm" c="inherit" truncate>
        {fullLabel(entity)}
      </Anchor>
    </Group>
  );
}

export function EntityChips({ entities }: { entities: EntitySummary[] }): ReactNode {
  const { path } = useCase();
  return (
    <Group gap={6}>
      {entities.map((entity) => (
        <Button
          key={entity.id}
          component={Link}
          to={entityPath(path, entity.id)}
          leftSection={<TypeIcon type={entity.type} />}
          size="compact-xs"
          variant="default"
          radius="xl"
          fw={500}
          px={10}
        >
          {shorten(fullLabel(entity), 40)}
        </Button>
      ))}
    </Group>
  );
}
