import { Button, Divider, Group, SegmentedControl, Stack, Text, Title } from '@mantine/core';
import { IconArrowsJoin, IconTrash } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import { describeTie, type EntityRef, type LinePassage, type ReadLine, routes } from '@trails/contracts';
import { Fragment, type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useCase } from '../app/scope';
import { FragmentCard } from '../evidence/fragment-card';
import { ConfirmDialog } from '../ui/dialogs';
import { count, formatSourceDate } from '../ui/format';
import { PagedList } from '../ui/paged';
import { ConnectButton } from './connect-form';
import { Strength, summarise } from './line-list';
import { RelationDialog, type RelationDraft } from './relation-dialog';
import { changesTies, type ChartEditor } from './use-chart';

const ORDERS = [
  { value: 'weight', label: 'Most telling' },
  { value: 'date', label: 'By date' },
];

function Passage({ passage, onDraw }: { passage: LinePassage; onDraw: () => void }): ReactNode {
  const { params, canWrite } = useCase();
  const [isDeleting, setDeleting] = useState(false);
  const { fragment, relation, repeatCount, date } = passage;
  const said = describeTie({ ...passage, relation: relation?.label });
  return (
    <div>
      <Text size="xs" fw={600} c="var(--trail-text)" mb={4}>
        {said}
        {relation && date && ` · ${formatSourceDate(date)}`}
        {repeatCount > 0 && ` · repeated in ${count(repeatCount, 'other passage')}, counted once`}
      </Text>
      <FragmentCard
        fragment={fragment}
        quote={passage}
        actions={
          canWrite && (
            <Button
              size="compact-xs"
              variant="subtle"
              color={relation && 'red'}
              leftSection={relation ? <IconTrash size={14} /> : <IconArrowsJoin size={14} />}
              onClick={relation ? () => setDeleting(true) : onDraw}
            >
              {relation ? 'Delete the relation' : 'Name the relation'}
            </Button>
          )
        }
      />
      {relation && isDeleting && (
        <ConfirmDialog
          title="Delete this relation?"
          submitLabel="Delete"
          danger
          onClose={() => setDeleting(false)}
          onConfirm={() => api(routes.deleteRelation, { params: { ...params, relationId: relation.id } })}
        >
          {said}. It goes from every chart of the team.
        </ConfirmDialog>
      )}
    </div>
  );
}

/** All that ties two entities, passage by passage. */
export function LinePanel({ ids: [from, to], editor }: { ids: string[]; editor: ChartEditor }): ReactNode {
  const { params, canWrite } = useCase();
  const [order, setOrder] = useState<ReadLine['order']>('weight');
  const [drawing, setDrawing] = useState<RelationDraft>();
  const { filter, nodes } = editor.view;
  const body = { from, to, filter, order, limit: 10 };
  const query = useInfiniteQuery({
    queryKey: [routes.readLine.path, params, body],
    queryFn: ({ pageParam: cursor, signal }) =>
      api(routes.readLine, { params, body: { ...body, cursor }, signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor ?? undefined,
    meta: { refreshOn: changesTies },
  });
  const first = query.data?.pages[0];
  const items = query.data?.pages.flatMap((page) => page.items) ?? [];
  const [one, other]: (EntityRef | undefined)[] = first?.ends ?? [];
  return (
    <Stack gap="sm">
      {one && other && (
        <>
          <Group justify="space-between" wrap="nowrap">
            <Title order={2} style={{ overflowWrap: 'anywhere' }}>
              {one.label} and {other.label}
            </Title>
            {first?.line && <Strength value={first.line.strength} />}
          </Group>
          <div>
            {first?.line?.ties.map((tie, at) => (
              <Text key={at} size="xs">
                {summarise(tie, [one, other], first.line!.isPartial)}
              </Text>
            ))}
          </div>
          <Group gap={6}>
            <ConnectButton one={one} other={other} filter={filter} />
            {canWrite && (
              <Button size="xs" variant="default" onClick={() => setDrawing({ from: one, to: other })}>
                Draw a relation
              </Button>
            )}
            {[one, other].some((end) => !nodes?.some(({ id }) => id === end.id)) && (
              <Button size="xs" variant="default" onClick={() => editor.add([one.id, other.id])}>
                Add to the chart
              </Button>
            )}
          </Group>
        </>
      )}
      {(first?.total ?? 2) > 1 && (
        <SegmentedControl
          size="xs"
          aria-label="Order"
          data={ORDERS}
          value={order}
          onChange={(value) => setOrder(value as typeof order)}
        />
      )}
      <PagedList
        paged={{ items, first, query }}
        empty={
          <Text size="sm" c="dimmed">
            No passage within the filter ties the two directly.
          </Text>
        }
      >
        {(passages) =>
          passages.map((passage, at) => (
            <Fragment
              key={`${passage.fragment.id} ${passage.kind} ${passage.from.id} ${passage.relation?.id}`}
            >
              {at > 0 && <Divider color="var(--line)" />}
              <Passage
                passage={passage}
                onDraw={() =>
                  setDrawing({ from: passage.from, to: passage.to, fragmentId: passage.fragment.id })
                }
              />
            </Fragment>
          ))
        }
      </PagedList>
      {drawing && <RelationDialog draft={drawing} editor={editor} onClose={() => setDrawing(undefined)} />}
    </Stack>
  );
}
