import { Tabs } from '@mantine/core';
import type { RunDetail } from '@trails/contracts';
import { memo, type ReactNode, Suspense, useMemo } from 'react';
import { useLocation } from 'react-router';
import { runPanels } from '../app/slots';
import { CorridorPanel, useChosenCorridor } from '../corridor/corridor-panel';
import { Legend } from '../map/legend';
import { MapCanvas } from '../map/map-canvas';
import { NO_GRAPH } from '../map/merge-graphs';
import { useCaseMap } from '../map/use-case-map';
import { useMap } from '../map/use-map';
import { AgentsPanel, useChosenAgent } from '../replay/agents-panel';
import { PlayerBar } from '../replay/player-bar';
import { usePlayer } from '../replay/use-player';
import { BenchMain, BenchPanel, BenchScroll } from '../ui/bench';
import { count } from '../ui/format';
import { Loaded, Loading } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { graphOfRun, NO_PLAYBACK } from './run-facts';
import { RunFragments } from './run-fragments';
import { runOverlay } from './run-overlay';

// The corridor does not change from tick to tick, and is the costliest thing to render.
const SteadyCorridorPanel = memo(CorridorPanel);

export function WalkView({ run }: { run: RunDetail }): ReactNode {
  const playback = run.playback ?? NO_PLAYBACK;
  const ground = useCaseMap();
  const graph = useMemo(
    () => (ground.isPending ? undefined : graphOfRun(run, ground.data ?? NO_GRAPH)),
    [run, ground.isPending, ground.data],
  );
  const map = useMap(graph, { growing: run.status === 'queued' || run.status === 'paused' });
  const fromStart = useLocation().state !== null;
  const player = usePlayer({ lastTick: playback.ticks.length, fromStart, ready: !!map.data });
  const [chosenTab, setTab] = useUrlState('tab');
  const tab = chosenTab ?? 'corridor';
  const [agent] = useChosenAgent();
  const { corridor } = useChosenCorridor(run);
  const overlay = useMemo(
    () => runOverlay(run, player.tick, corridor, tab === 'agents' ? agent : undefined),
    [run, player.tick, corridor, tab, agent],
  );
  const label = `Map at tick ${player.tick}: ${count(overlay.visited.size, 'fragment')} visited, ${count(overlay.trails.size, 'trail')}`;
  const Panel = runPanels.find(({ id }) => id === tab)?.Panel;

  return (
    <>
      <BenchMain>
        <BenchMain>
          <Loaded query={map}>
            {(placed) => (
              <MapCanvas {...placed} overlay={overlay} glideMs={player.tickMs * 0.85} label={label}>
                <Legend suppressed={overlay.suppressed.length > 0} />
              </MapCanvas>
            )}
          </Loaded>
        </BenchMain>
        <PlayerBar player={player} />
      </BenchMain>
      <BenchPanel label="Result">
        <Tabs
          value={tab}
          onChange={(value) => setTab(value === 'corridor' ? null : value)}
          display="contents"
        >
          <Tabs.List px="xs" pt={4}>
            {[
              { id: 'corridor', label: 'Corridor' },
              { id: 'agents', label: 'Agents' },
              { id: 'fragments', label: 'Fragments' },
              ...runPanels,
            ].map((each) => (
              <Tabs.Tab key={each.id} value={each.id} px={10}>
                {each.label}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <BenchScroll key={tab}>
            <Tabs.Panel value={tab}>
              {tab === 'corridor' && <SteadyCorridorPanel run={run} layout={map.data?.layout} />}
              {tab === 'agents' && <AgentsPanel run={run} playback={playback} tick={player.tick} />}
              {tab === 'fragments' && map.data && <RunFragments run={run} {...map.data} overlay={overlay} />}
              <Suspense fallback={<Loading />}>{Panel && <Panel run={run} />}</Suspense>
            </Tabs.Panel>
          </BenchScroll>
        </Tabs>
      </BenchPanel>
    </>
  );
}
