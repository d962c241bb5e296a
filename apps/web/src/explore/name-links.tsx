import { Button, Group } from '@mantine/core';
import type { KnownName } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { formatNumber, shorten } from '../ui/format';

function namePath(casePath: string, { name, via }: KnownName): string {
  return `${casePath}/names/mentions?${new URLSearchParams({ name, ...(via && { via }) }).toString()}`;
}

export function NameLinks({ names }: { names: KnownName[] }): ReactNode {
  const { path } = useCase();
  return (
    <Group gap={6}>
      {names.map((name) => (
        <Button
          key={`${name.name} ${name.via}`}
          component={Link}
          to={namePath(path, name)}
          size="compact-xs"
          variant="default"
          radius="xl"
          fw={500}
          px={10}
        >
          {shorten(name.name, 40)} · {formatNumber(name.fragmentCount)}
        </Button>
      ))}
    </Group>
  );
}
