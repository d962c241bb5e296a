import { Button, Group, Text } from '@mantine/core';
import { type Duplicate, type DuplicateReason, type EntitySummary, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { count } from '../ui/format';
import type { Column } from '../ui/paged';
import { EntityLink } from './entity-links';

const REASONS: Record<DuplicateReason, string> = {
  'same-words': 'The same words',
  'short-form': 'One may be short for the other',
  'near-spelling': 'One letter apart',
  initials: 'The initials match',
  address: 'The address spells the name',
};

function Side({ entity }: { entity: EntitySummary }): ReactNode {
  return (
    <>
      <EntityLink entity={entity} />
      <Text size="xs" c="dimmed" pl={21}>
        {count(entity.mentionCount, 'fragment')}
      </Text>
    </>
  );
}

function Verdict({ entity, other }: Duplicate): ReactNode {
  const { params: inCase, canWrite } = useCase();
  const params = { ...inCase, entityId: entity.id };
  const merge = useAction(routes.mergeEntities, {
    done: `Merged into ${entity.label}. It can be undone under Corrections.`,
  });
  const refuse = useAction(routes.refuseDuplicate);
  if (!canWrite) return null;
  const pair = `${entity.label} and ${other.label}`;
  const isDecided = (!merge.isIdle && !merge.isError) || (!refuse.isIdle && !refuse.isError);
  return (
    <Group gap={6} justify="flex-end" wrap="nowrap">
      <Button
        size="compact-sm"
        variant="light"
        aria-label={`Merge ${pair}`}
        disabled={isDecided}
        onClick={() => merge.mutate({ params, body: { entityIds: [other.id] } })}
      >
        Merge
      </Button>
      <Button
        size="compact-sm"
        variant="default"
        aria-label={`Not the same: ${pair}`}
        disabled={isDecided}
        onClick={() => refuse.mutate({ params, body: { otherId: other.id } })}
      >
        Not the same
      </Button>
    </Group>
  );
}

export const DUPLICATE_COLUMNS: Column<Duplicate>[] = [
  { header: 'Name', cell: ({ entity }) => <Side entity={entity} /> },
  { header: 'May also be', cell: ({ other }) => <Side entity={other} /> },
  { header: 'Why', cell: ({ reason }) => REASONS[reason] },
  {
    header: '',
    width: 210,
    align: 'right',
    cell: (pair) => <Verdict key={pair.entity.id + pair.other.id} {...pair} />,
  },
];
