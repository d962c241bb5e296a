import { Anchor, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { type Corridor, offeredCorridors, type RunDetail, stepIds } from '@trails/contracts';
import { memo, type ReactNode, useMemo } from 'react';
import { Link, useParams } from 'react-router';
import { AnswerPanel } from '../answer/answer-panel';
import { useCase } from '../app/scope';
import { Chain } from '../corridor/chain';
import { ContraryList } from '../corridor/contrary-list';
import { SupportBadge } from '../corridor/support-badge';
import { useChosenCorridor } from '../corridor/use-chosen-corridor';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { MapCanvas } from '../map/map-canvas';
import { useGround } from '../map/use-case-map';
import { type MapQuery, useMap } from '../map/use-map';
import { PlayerBar } from '../replay/player-bar';
import { type Player, usePlayer } from '../replay/use-player';
import { graphOfRun } from '../runs/run-facts';
import { hasWalk, NoWalk } from '../runs/run-outcomes';
import { runOverlay } from '../runs/run-overlay';
import { useRun } from '../runs/use-run';
import { Bench, BenchMain, BenchScroll } from '../ui/bench';
import { count, formatMoment, formatScore } from '../ui/format';
import { Loaded } from '../ui/states';
import { type Compared, comparedCorridors } from './compared-corridors';
import { describeSuppressed } from './describe-suppressed';
import classes from './what-if.module.css';

const SteadyAnswer = memo(AnswerPanel);
const SteadyChain = memo(Chain);

function nameOf(run: RunDetail, other: RunDetail): string {
  if (other.parentRunId === run.id) return 'As it was';
  if (run.request.suppressed?.length) return `Without ${describeSuppressed(run)}`;
  if (!run.manifest?.commons !== !other.manifest?.commons)
    return run.manifest?.commons ? 'With the commons' : 'Without the commons';
  return `${run.author.name}, ${formatMoment(run.createdAt)}`;
}

function verdict(left: RunDetail, right: RunDetail, compared: Compared): string {
  const unfinished = [left, right].filter(({ result }) => !result);
  if (unfinished.some(({ status }) => status === 'failed' || status === 'cancelled'))
    return 'One of the runs has no result.';
  if (unfinished.length > 0) return 'Running…';
  if (left.tick !== right.tick && [left, right].some(({ status }) => status !== 'finished'))
    return `The first run stands at tick ${left.tick} and the second at tick ${right.tick}, so a difference may come from that alone.`;
  const [before, after] = [stepIds(compared.before), stepIds(compared.after)];
  const subject = compared.rank > 1 ? `corridor ${compared.rank}` : 'the first corridor';
  if (compared.rank > 1 && after.length === 0) return `The second run finds nothing of ${subject}.`;
  const kept = before.filter((id) => after.includes(id)).length;
  if (after.length === 0)
    return `${before.length === 0 ? 'Neither run finds a' : 'The second run finds no'} corridor.`;
  if (before.length === 0) return 'Only the second run finds a corridor.';
  if (kept === before.length && kept === after.length) return 'Both runs find the same corridor.';
  if (kept === before.length)
    return `The second run keeps the whole corridor, and adds ${count(after.length - kept, 'step')}.`;
  return `The second run keeps ${kept || 'none'} of ${subject}’s ${count(before.length, 'step')}, and adds ${after.length - kept || 'none'}.`;
}

function Side({
  run,
  other,
  corridor,
  otherCorridor,
  withAnswer,
  map,
  player,
}: {
  corridor?: Corridor;
  otherCorridor?: Corridor;
  /** The answer belongs to the best corridor. */
  withAnswer: boolean;
  run: RunDetail;
  other: RunDetail;
  map: MapQuery;
  player: Player;
}): ReactNode {
  const rank = corridor ? offeredCorridors(run.result).indexOf(corridor) + 1 : 0;
  const tick = Math.min(player.tick, run.tick);
  const overlay = useMemo(() => runOverlay(run, tick, corridor), [run, tick, corridor]);
  const shared = useMemo(() => stepIds(otherCorridor), [otherCorridor]);
  const name = nameOf(run, other);
  return (
    <Stack component="section" aria-label={name} gap="sm" miw={0}>
      <Title order={2} lineClamp={1}>
        {name}
      </Title>
      <Group gap="xs" wrap="nowrap" mt={-8} h={22}>
        {corridor && <SupportBadge support={corridor.support} />}
        <Text size="xs" c="dimmed" flex="1 0 auto">
          {corridor && `${rank > 1 ? `corridor ${rank}, ` : ''}scoring ${formatScore(corridor.score)}`}
        </Text>
        <Anchor
          component={Link}
          to={`${useCase().path}/runs/${run.id}${rank > 1 ? `?corridor=${rank}` : ''}`}
          size="xs"
          flex="none"
        >
          Open this run
        </Anchor>
      </Group>
      {hasWalk(run) ? (
        <div className={classes.map}>
          <Loaded query={map}>
            {(placed) => (
              <MapCanvas {...placed} overlay={overlay} glideMs={player.tickMs} label={`Map: ${name}`} />
            )}
          </Loaded>
        </div>
      ) : (
        <NoWalk run={run} />
      )}
      {withAnswer && hasWalk(run) && <SteadyAnswer run={run} />}
      {corridor && (
        <SteadyChain run={run} corridor={corridor} layout={map.data?.layout} otherSteps={shared} />
      )}
      {corridor && <ContraryList run={run} corridor={corridor} />}
    </Stack>
  );
}

function Comparison({ left, right }: { left: RunDetail; right: RunDetail }): ReactNode {
  const ground = useGround();
  const compared = comparedCorridors(left, right, useChosenCorridor(left).rank);
  const { rank, before, after } = compared;
  // One layout for both, so that a fragment stands in the same place on either side.
  const graph = useMemo(
    () => (ground && right.status !== 'queued' ? graphOfRun(right, graphOfRun(left, ground)) : undefined),
    [left, right, ground],
  );
  const map = useMap(graph);
  const player = usePlayer({
    lastTick: Math.max(left.tick, right.tick),
    fromStart: false,
    ready: !!map.data,
  });
  return (
    <Bench
      back
      title={left.request.question}
      details={
        <span role="status">
          {verdict(left, right, compared)} Scores rank the strength of a path, not its truth.
        </span>
      }
    >
      <BenchMain>
        <BenchScroll surface>
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing={32}>
            <Side
              run={left}
              other={right}
              corridor={before}
              otherCorridor={after}
              withAnswer={rank === 1}
              map={map}
              player={player}
            />
            <Side
              run={right}
              other={left}
              corridor={after}
              otherCorridor={before}
              withAnswer={rank === 1}
              map={map}
              player={player}
            />
          </SimpleGrid>
        </BenchScroll>
        <PlayerBar player={player} />
      </BenchMain>
      <FragmentDrawer run={left} />
    </Bench>
  );
}

export default function ComparePage(): ReactNode {
  const { runId = '', otherId = '' } = useParams();
  const [first, second] = [useRun(runId), useRun(otherId)];
  return (
    <Loaded query={first}>
      {(left) => (
        <Loaded query={second}>
          {(right) => <Comparison key={`${runId} ${otherId}`} left={left} right={right} />}
        </Loaded>
      )}
    </Loaded>
  );
}
