import { Anchor, Button, Group, Stack, Text, Title, UnstyledButton } from '@mantine/core';
import { type Corridor, describePath, type RunDetail, tellAnswer } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { Chain } from '../corridor/chain';
import { Loading } from '../ui/states';
import classes from './chart.module.css';
import { Strength } from './line-list';
import type { ChartEditor, Nodes } from './use-chart';

export const entitiesOn = (path?: Corridor): string[] => [
  ...new Set(path?.steps.flatMap(({ tie }) => (tie ? [tie.from.id, tie.to.id] : []))),
];

/** So that no line runs through a node that stands between its ends. */
const STAGGERS = [0, 60, -70, -45, 75, 10];
const [PATH_LENGTH, PATH_GAP] = [760, 115];

/** One end on the left and the other on the right, with each path in a lane of its own. */
function sideBySide(paths: Corridor[]): Nodes {
  const places = new Map<string, Nodes[number]>();
  for (const [rank, ids] of paths.map(entitiesOn).entries()) {
    const lane = rank % 2 === 0 ? rank / 2 : -(rank + 1) / 2;
    for (const [at, id] of ids.entries()) {
      const isEnd = at === 0 || at === ids.length - 1;
      if (!places.has(id))
        places.set(id, {
          id,
          x:
            Math.round((PATH_LENGTH * at) / (ids.length - 1)) +
            (isEnd ? 0 : STAGGERS[rank % STAGGERS.length]),
          y: isEnd ? 0 : PATH_GAP * (lane + (lane < 0 ? 0.4 : 0.6)),
          inFocus: true,
        });
    }
  }
  return [...places.values()];
}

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
            <Button size="xs" onClick={() => editor.restart(sideBySide(paths))}>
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
