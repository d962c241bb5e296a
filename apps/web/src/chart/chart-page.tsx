import { Button } from '@mantine/core';
import { IconArrowLeft, IconTopologyStar3 } from '@tabler/icons-react';
import { type ChartView, routes, type SavedChart } from '@trails/contracts';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { Bench, BenchMain, BenchPanel, BenchScroll } from '../ui/bench';
import { count, formatSourceDate } from '../ui/format';
import { Empty, Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { ChartActions } from './chart-actions';
import { ChartCanvas } from './chart-canvas';
import { LinePanel } from './line-panel';
import { MapTabs } from './map-tabs';
import { NodePanel } from './node-panel';
import { entitiesOn, PathsPanel } from './paths-panel';
import { StartPanel } from './start-panel';
import { Toolbar } from './toolbar';
import { type ChartEditor, useChart } from './use-chart';
import { useSelection } from './use-selection';

const MOST_MENTIONED: ChartView = { filter: {} };

function describe({ chart, view: { filter }, isChanged }: ChartEditor): string {
  if (!chart) return 'Who is tied to whom';
  const shown = chart.nodes.filter(({ isShown }) => isShown).length;
  return [
    `${count(shown, 'entity', 'entities')} and ${count(chart.lines.length, 'line')}`,
    filter.from && `from ${formatSourceDate(filter.from)}`,
    filter.to && `up to ${formatSourceDate(filter.to)}`,
    shown < chart.nodes.length && `${chart.nodes.length - shown} hidden by the filter`,
    chart.missingNodeCount > 0 && `${chart.missingNodeCount} no longer among the entities`,
    isChanged && 'not saved',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Other pages link to `?around=ID`, for a chart around one entity. */
function useAround(editor: ChartEditor): void {
  const [around, setAround] = useUrlState('around');
  const [, select] = useSelection();
  const begin = useEffectEvent((id: string) => {
    editor.restart([{ id }], id);
    setAround(null);
    select(id);
  });
  useEffect(() => void (around && begin(around)), [around]);
}

function Workbench({ saved }: { saved?: SavedChart }): ReactNode {
  const { params, state } = useCase();
  const editor = useChart(saved?.id ?? 'new', saved?.view ?? MOST_MENTIONED, saved?.revision);
  useAround(editor);
  const [selected, select] = useSelection();
  const [runId, setRun] = useUrlState('run');
  const [chosen, setChosen] = useState({ runId, rank: 0 });
  const rank = chosen.runId === runId ? chosen.rank : 0;
  const run = useApi(
    routes.getRun,
    { params: { ...params, runId: runId ?? '' } },
    { enabled: runId !== null },
  );
  const node = selected.length === 1 ? editor.chart?.nodes.find(({ id }) => id === selected[0]) : undefined;
  const isSelected = node !== undefined || selected.length === 2;
  const goBack = (): void => {
    const isFromNode = selected.length === 2 && editor.chart?.nodes.some(({ id }) => id === selected[0]);
    if (isSelected) select(...(isFromNode ? [selected[0]] : []));
    else setRun(null);
  };
  return (
    <Bench
      title={saved?.title ?? 'Link chart'}
      details={describe(editor)}
      actions={
        <>
          <MapTabs current="map" />
          <ChartActions editor={editor} saved={saved} />
        </>
      }
    >
      <BenchMain>
        <Toolbar editor={editor} />
        <Loaded query={{ ...editor.query, data: editor.chart }} label="Drawing the chart">
          {(chart) =>
            chart.nodes.length > 0 ? (
              <ChartCanvas
                chart={chart}
                editor={editor}
                path={entitiesOn(runId ? run.data?.result?.corridors.at(rank) : undefined)}
              />
            ) : (
              <Empty icon={IconTopologyStar3} title="Nothing on the chart">
                {state.fragmentCount > 0
                  ? 'Add an entity, then expand it.'
                  : 'Add documents, and the people in them appear here.'}
              </Empty>
            )
          }
        </Loaded>
      </BenchMain>
      <BenchPanel label="About the chart">
        <BenchScroll key={`${selected.join()} ${runId}`}>
          {(isSelected || runId) && (
            <Button
              size="compact-xs"
              variant="subtle"
              mb={6}
              ml={-6}
              leftSection={<IconArrowLeft size={13} />}
              onClick={goBack}
            >
              Back
            </Button>
          )}
          {selected.length === 2 ? (
            <LinePanel ids={selected} editor={editor} />
          ) : node ? (
            <NodePanel node={node} editor={editor} />
          ) : runId ? (
            <Loaded query={run}>
              {(detail) => (
                <PathsPanel
                  run={detail}
                  editor={editor}
                  rank={rank}
                  onRank={(next) => setChosen({ runId, rank: next })}
                />
              )}
            </Loaded>
          ) : (
            <StartPanel editor={editor} note={saved?.note} />
          )}
        </BenchScroll>
      </BenchPanel>
    </Bench>
  );
}

export default function ChartPage(): ReactNode {
  const { params } = useCase();
  const [chartId] = useUrlState('chart');
  const saved = useApi(
    routes.getChart,
    { params: { ...params, chartId: chartId ?? '' } },
    { enabled: chartId !== null },
  );
  if (chartId === null) return <Workbench />;
  return <Loaded query={saved}>{(chart) => <Workbench key={chart.id} saved={chart} />}</Loaded>;
}
