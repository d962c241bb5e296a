import { Tabs } from '@mantine/core';
import type { RunDetail } from '@trails/contracts';
import { memo, type ReactNode, useMemo } from 'react';
import { NavigationType, useLocation, useNavigationType } from 'react-router';
import { CorridorPanel } from '../corridor/corridor-panel';
import { useChosenCorridor } from '../corridor/use-chosen-corridor';
import { useWriting } from '../finding/finding-action';
import { FindingForm } from '../finding/finding-form';
import { useLayers } from '../map/layers';
import { Caption, Legend } from '../map/legend';
import { MapCanvas } from '../map/map-canvas';
import { NO_OVERLAY, type Overlay } from '../map/types';
import { useGround } from '../map/use-case-map';
import { type PlacedMap, useMap } from '../map/use-map';
import { ModelPanel } from '../models/model-panel';
import { AgentsPanel, useChosenAgent } from '../replay/agents-panel';
import { PlayerBar } from '../replay/player-bar';
import { usePlayer } from '../replay/use-player';
import { BenchMain, BenchPanel, BenchScroll } from '../ui/bench';
import { count } from '../ui/format';
import { Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { WhatIfPanel } from '../what-if/what-if-panel';
import { OutdatedNotice } from './outdated-notice';
import { graphOfRun, NO_PLAYBACK } from './run-facts';
import { RunFragments } from './run-fragments';
import { NotSetOut } from './run-outcomes';
import { runOverlay } from './run-overlay';

// The corridor does not change from tick to tick, and is the costliest thing to render.
const SteadyCorridorPanel = memo(CorridorPanel);

const TABS = [
  { id: 'corridor', label: 'Corridor' },
  { id: 'what-if', label: 'What if' },
  { id: 'model', label: 'Model' },
  { id: 'agents', label: 'Agents' },
  { id: 'fragments', label: 'Fragments' },
];

function useTab(): [string, (tab: string | null) => void] {
  const [chosen, choose] = useUrlState('tab');
  const tab = TABS.find(({ id }) => id === chosen) ?? TABS[0];
  return [tab.id, (id) => choose(id === TABS[0].id ? null : id)];
}

function Panels({
  run,
  map,
  overlay,
  tick,
}: {
  run: RunDetail;
  map?: PlacedMap;
  overlay: Overlay;
  tick: number;
}): ReactNode {
  const [tab, setTab] = useTab();
  return (
    <Tabs value={tab} onChange={setTab} display="contents">
      <Tabs.List px="sm" pt={4}>
        {TABS.map(({ id, label }) => (
          <Tabs.Tab key={id} value={id} px={7} fz={13}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <BenchScroll key={tab} name={tab}>
        <Tabs.Panel value={tab}>
          {tab === 'corridor' && <SteadyCorridorPanel run={run} layout={map?.layout} />}
          {tab === 'agents' && <AgentsPanel run={run} playback={run.playback ?? NO_PLAYBACK} tick={tick} />}
          {tab === 'fragments' && map && <RunFragments run={run} {...map} overlay={overlay} />}
          {tab === 'what-if' && <WhatIfPanel run={run} />}
          {tab === 'model' && <ModelPanel run={run} />}
        </Tabs.Panel>
      </BenchScroll>
    </Tabs>
  );
}

export function WalkView({ run }: { run: RunDetail }): ReactNode {
  const ground = useGround();
  const graph = useMemo(() => ground && graphOfRun(run, ground), [run, ground]);
  const { commons, strongest, picker } = useLayers('This run', run.hypothesisId);
  const map = useMap(graph, {
    growing: run.status === 'queued' || run.status === 'paused',
    alsoShow: strongest,
  });
  const isArriving = useNavigationType() !== NavigationType.Pop;
  const fromStart = useLocation().state !== null && isArriving;
  const player = usePlayer({ lastTick: run.playback?.ticks.length ?? 0, fromStart, ready: !!map.data });
  const [tab] = useTab();
  const { isWriting, setWriting } = useWriting(run);
  const [agent] = useChosenAgent();
  const { corridor } = useChosenCorridor(run);
  const overlay = useMemo(() => {
    const own = runOverlay(run, player.tick, corridor, tab === 'agents' ? agent : undefined);
    return commons ? { ...NO_OVERLAY, corridor: own.corridor, commons } : own;
  }, [run, player.tick, corridor, tab, agent, commons]);
  const label = commons
    ? `Map of the commons: ${count(commons.fragments.length, 'fragment')}, ${count(commons.links.length, 'link')}`
    : `Map at tick ${player.tick}: ${count(overlay.visited.size, 'fragment')} visited, ${count(overlay.trails.size, 'trail')}`;

  return (
    <>
      {isWriting ? (
        <BenchMain>
          <FindingForm run={run} onClose={() => setWriting(false)} />
        </BenchMain>
      ) : (
        <BenchMain>
          <BenchMain>
            <Loaded query={map}>
              {(placed) =>
                placed.graph.fragments.length === 0 ? (
                  <NotSetOut run={run} />
                ) : (
                  <MapCanvas {...placed} overlay={overlay} glideMs={player.tickMs * 0.85} label={label}>
                    {picker}
                    {!commons && player.tick < player.lastTick && <Caption />}
                    <Legend overlay={overlay} />
                  </MapCanvas>
                )
              }
            </Loaded>
          </BenchMain>
          {!commons && <PlayerBar player={player} />}
        </BenchMain>
      )}
      <BenchPanel label="Result">
        <OutdatedNotice run={run} />
        <Panels run={run} map={map.data} overlay={overlay} tick={player.tick} />
      </BenchPanel>
    </>
  );
}
