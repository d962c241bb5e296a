import { Anchor, Button, Group, Stack, Text, Title, UnstyledButton } from '@mantine/core';
import { type Corridor, describePath, type RunDetail, tellAnswer } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { Chain } from '../corridor/chain';
import { Loading } from '../ui/states';
import classes from './chart.module.css';
import { Strength } from './line-list';
import type { ChartEditor } from './use-chart';

export const entitiesOn = (path?: Corridor): string[] => [
  ...new Set(path?.steps.flatMap(({ tie }) => (tie ? [tie.from.id, tie.to.id] : []))),
];

interface PathsProps {
  run: RunDetail;
  editor: ChartEditor;
  rank: number;
  onRank: (rank: number) => void;
}

/** What a run between two entities found. */
export function PathsPanel({ run, editor, rank, onRank }: PathsProps): ReactNode {
  const { path } = useCase();
  const paths = run.result?.corridors ?? [];
  const chosen = paths.at(rank);
  const ids = [...new Set(paths.flatMap(entitiesOn))];
  return (
    <Stack gap="sm">
      <Title order={2} style={{ overflowWrap: 'anywhere' }}>
        {run.request.question}
      </Title>
      {run.status === 'queued' ? (
        <Loading label="Looking for paths" />
      ) : (
        <Text size="sm">
          {run.failure ?? (run.result && tellAnswer(run.result)?.trust)}{' '}
          <Anchor component={Link} to={`${path}/runs/${run.id}`} inherit underline="always">
            Replay, verify or export the run
          </Anchor>
        </Text>
      )}
      {chosen && (
        <>
          <Group gap={6}>
            <Button size="xs" onClick={() => editor.restart(ids)}>
              Chart only these paths
            </Button>
            <Button size="xs" variant="default" onClick={() => editor.add(ids, true)}>
              Add them to the chart
            </Button>
          </Group>
          <ol className={classes.list} aria-label="Paths, the strongest first">
            {paths.map((each, at) => (
              <li key={at}>
                <UnstyledButton
                  className={classes.row}
                  fz="sm"
                  aria-current={at === rank}
                  onClick={() => onRank(at)}
                >
                  {describePath(each)}
                </UnstyledButton>
                <Strength value={Math.min(...each.steps.map(({ tie }) => tie?.strength ?? 0))} />
              </li>
            ))}
          </ol>
          <Chain run={run} corridor={chosen} />
        </>
      )}
    </Stack>
  );
}
