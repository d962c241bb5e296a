import { Anchor, Modal, Stack, Text, Title } from '@mantine/core';
import { offeredCorridors, type RunCommons, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { formatPercent, formatScore, shorten } from '../ui/format';
import { type Column, DataTable } from '../ui/paged';
import { MARKS } from './mark-buttons';
import { formatShare, Shares } from './shares';

type Source = RunCommons['sources'][number];

function describe({ kind, label, targetId }: Source, run: RunDetail): string {
  if (kind === 'run') return 'A run';
  const text = run.fragments.find(({ id }) => id === targetId)?.text;
  const target = text ? `“${shorten(text, 60)}”` : targetId?.includes('~') ? 'a link' : 'a fragment';
  return `${label ? MARKS[label].name : 'A mark'}: ${target}`;
}

interface WhoseTrailsProps {
  run: RunDetail;
  commons: RunCommons;
  onClose: () => void;
}

export function WhoseTrails({ run, commons, onClose }: WhoseTrailsProps): ReactNode {
  const { path } = useCase();
  const corridor = offeredCorridors(run.result).at(0);
  const fromCommons = corridor?.steps.reduce((sum, { factors }) => sum + (factors.commons ?? 0), 0) ?? 0;
  const columns: Column<Source>[] = [
    { header: 'Who', width: 130, cell: ({ contributor }) => contributor.name },
    {
      header: 'What',
      cell: (source) => (
        <>
          {source.runId ? (
            <Anchor component={Link} to={`${path}/runs/${source.runId}`} inherit onClick={onClose}>
              {describe(source, run)}
            </Anchor>
          ) : (
            describe(source, run)
          )}
          <Text size="xs" c="dimmed">
            {source.question && `On: ${shorten(source.question, 110)}`}
          </Text>
        </>
      ),
    },
    { header: 'Alike', align: 'right', width: 80, cell: ({ likeness }) => formatPercent(likeness) },
    { header: 'Share', align: 'right', width: 80, cell: ({ share }) => formatShare(share) },
  ];
  return (
    <Modal opened onClose={onClose} title="Whose trails this run stood on" size="xl">
      <Stack>
        <Text size="sm">
          Earlier runs and marks count as far as their question is like this one, and fade with age.
          {corridor &&
            ` They account for ${formatScore(fromCommons)} of the corridor’s score of ${formatScore(corridor.score)}.`}
        </Text>
        <Shares label="Contributors" shares={commons.contributors} />
        <Title order={3}>What counted most</Title>
        <DataTable label="What counted most" columns={columns} items={commons.sources} />
      </Stack>
    </Modal>
  );
}
