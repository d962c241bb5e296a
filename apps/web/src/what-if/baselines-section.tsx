import { Accordion, Badge, Box, Group, Stack, Text, Title } from '@mantine/core';
import { type Baseline, type Comparison, routes, type RunDetail, stepIds } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { FragmentRow } from '../evidence/fragment-card';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { changesEvidence } from '../map/use-case-map';
import { ErrorAlert, Loading } from '../ui/states';

const METHODS: Record<Baseline['method'], [name: string, meaning: string]> = {
  bm25: ['Keyword search', 'Ranks each fragment by itself (BM25) and follows no links.'],
  'trails-off': ['No trails', 'The same five agents, unable to sense each other.'],
  'single-agent': ['One agent', 'A single agent with as many moves as all five.'],
};

function Method({
  baseline,
  comparison,
  steps,
}: {
  baseline: Baseline;
  comparison: Comparison;
  steps: string[];
}): ReactNode {
  const [, open] = useOpenFragment();
  const [name, meaning] = METHODS[baseline.method];
  const missed = baseline.missedSteps.map((id) => steps.indexOf(id) + 1);
  return (
    <Accordion.Item value={baseline.method}>
      <Accordion.Control>
        <Group component="span" justify="space-between" pr="xs" wrap="nowrap">
          <Text component="span" size="sm" fw={600}>
            {name}
          </Text>
          <Badge component="span" color={missed.length > 0 ? 'amber' : 'gray'}>
            {missed.length > 0
              ? `Misses ${missed.length > 1 ? 'steps' : 'step'} ${missed.join(', ')}`
              : 'Finds every step too'}
          </Badge>
        </Group>
      </Accordion.Control>
      <Accordion.Panel>
        <Text size="xs" c="dimmed">
          {meaning} Of its best {baseline.ranking.length}, this run also ranks {baseline.sharedCount} high.
        </Text>
        <Box mx={-10}>
          {baseline.ranking.map(({ fragmentId }, index) => {
            const fragment = comparison.fragments.find(({ id }) => id === fragmentId);
            const note = `${index + 1}${steps.includes(fragmentId) ? ` · corridor step ${steps.indexOf(fragmentId) + 1}` : ''}`;
            return (
              fragment && (
                <FragmentRow
                  key={fragmentId}
                  fragment={fragment}
                  note={note}
                  onClick={() => open(fragmentId)}
                />
              )
            );
          })}
        </Box>
      </Accordion.Panel>
    </Accordion.Item>
  );
}

export function BaselinesSection({ run, rank }: { run: RunDetail; rank: number }): ReactNode {
  const params = { ...useCase().params, runId: run.id };
  const { data, error } = useApi(
    routes.getBaselines,
    { params, query: { corridor: rank } },
    { refreshOn: changesEvidence, staleTime: Infinity },
  );
  const steps = stepIds(run.result?.corridors.at(rank - 1));
  return (
    <Stack component="section" gap={6}>
      <Title order={2} size="h3">
        Would a simpler search find {rank > 1 ? `corridor ${rank}` : 'the best corridor'}?
      </Title>
      {!data && (error ? <ErrorAlert error={error} /> : <Loading />)}
      <Accordion mx={-16} keepMounted={false}>
        {data?.baselines.map((baseline) => (
          <Method key={baseline.method} baseline={baseline} comparison={data} steps={steps} />
        ))}
      </Accordion>
    </Stack>
  );
}
