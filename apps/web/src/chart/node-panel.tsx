import { ActionIcon, Anchor, Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ChartNode, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { api } from '../api/client';
import { useCase } from '../app/scope';
import { TYPE_WORDS } from '../entities/entity-types';
import { count } from '../ui/format';
import { Loaded } from '../ui/states';
import classes from './chart.module.css';
import { ConnectForm } from './connect-form';
import { LineRow, TypeDot } from './line-list';
import { RelationDialog } from './relation-dialog';
import { changesTies, type ChartEditor } from './use-chart';
import { useSelection } from './use-selection';

const [SOME_TIES, MOST_TIES] = [25, 100];

export function NodePanel({ node, editor }: { node: ChartNode; editor: ChartEditor }): ReactNode {
  const { params, path, canWrite } = useCase();
  const [, select] = useSelection();
  const [limit, setLimit] = useState(SOME_TIES);
  const [isDrawing, setDrawing] = useState(false);
  const { filter, nodes } = editor.view;
  const body = { entityId: node.id, filter, limit };
  const ties = useQuery({
    queryKey: [routes.listNeighbours.path, params, body],
    queryFn: ({ signal }) => api(routes.listNeighbours, { params, body, signal }),
    placeholderData: keepPreviousData,
    meta: { refreshOn: changesTies },
  });
  return (
    <Stack gap="sm">
      <div>
        <Title order={2} style={{ overflowWrap: 'anywhere' }}>
          {node.label}
        </Title>
        <Text size="xs" c="dimmed">
          {TYPE_WORDS[node.type].one} · named in {count(node.mentionCount, 'passage')} ·{' '}
          <Anchor component={Link} to={`${path}/names/${node.id}`} inherit underline="always">
            Open its page
          </Anchor>
        </Text>
      </div>
      <Group gap={6}>
        <Button size="xs" onClick={() => editor.expand(node.id)}>
          Expand
        </Button>
        <Button size="xs" variant="default" onClick={() => editor.restart([{ id: node.id }], node.id)}>
          Chart around it
        </Button>
        {canWrite && (
          <Button size="xs" variant="default" onClick={() => setDrawing(true)}>
            Draw a relation
          </Button>
        )}
        <Button
          size="xs"
          variant="default"
          onClick={() => {
            editor.remove(node.id);
            select();
          }}
        >
          Take off
        </Button>
      </Group>
      <ConnectForm from={node} filter={filter} />
      <h3 className="eyebrow">Tied to, the most telling first</h3>
      <Loaded query={ties}>
        {({ items }) => (
          <>
            <ul className={classes.list} aria-label="Tied to">
              {items.map(({ entity, line }) => (
                <LineRow
                  key={entity.id}
                  line={line}
                  ends={[node, entity]}
                  title={
                    <>
                      <TypeDot type={entity.type} />
                      {entity.label}
                    </>
                  }
                  action={
                    <ActionIcon
                      variant="subtle"
                      size="sm"
                      aria-label={`Add ${entity.label} to the chart`}
                      style={{ visibility: nodes?.some(({ id }) => id === entity.id) ? 'hidden' : undefined }}
                      onClick={() => editor.add([entity.id])}
                    >
                      <IconPlus size={15} />
                    </ActionIcon>
                  }
                />
              ))}
            </ul>
            {items.length === 0 && (
              <Text size="sm" c="dimmed">
                Nothing within the filter is tied to it.
              </Text>
            )}
            {items.length === SOME_TIES && limit < MOST_TIES && (
              <Button variant="subtle" onClick={() => setLimit(MOST_TIES)}>
                Show more
              </Button>
            )}
          </>
        )}
      </Loaded>
      {isDrawing && (
        <RelationDialog draft={{ from: node }} editor={editor} onClose={() => setDrawing(false)} />
      )}
    </Stack>
  );
}
