import { IconTopologyStar3 } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { routes } from '@trails/contracts';
import { type ReactNode, useMemo } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { MapTabs } from '../chart/map-tabs';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { SearchBox, useSearchWords } from '../explore/search-box';
import { Bench, BenchMain, BenchPanel, BenchScroll } from '../ui/bench';
import { count, formatNumber } from '../ui/format';
import { Empty, Loaded } from '../ui/states';
import { FragmentList } from './fragment-list';
import { describeAmount, useLayers } from './layers';
import { Legend } from './legend';
import { MapCanvas } from './map-canvas';
import { NO_OVERLAY } from './types';
import { changesEvidence, useCaseMap } from './use-case-map';
import { useMap } from './use-map';

const MOST_FRAGMENTS = 5000;

export default function MapPage(): ReactNode {
  const { params, state } = useCase();
  const q = useSearchWords();
  const partial = q !== '' || state.fragmentCount > MOST_FRAGMENTS;
  const whole = useCaseMap(MOST_FRAGMENTS, !partial);
  const part = useApi(
    routes.searchMap,
    { params, query: { q } },
    { enabled: partial, refreshOn: changesEvidence, placeholderData: keepPreviousData },
  );
  const source = partial ? part : whole;
  const { commons, strongest, picker } = useLayers('Evidence only');
  const map = useMap(source.data, { alsoShow: strongest });
  const overlay = useMemo(() => ({ ...NO_OVERLAY, commons }), [commons]);

  const byCluster = useMemo(() => {
    const clusterOf = ({ id }: { id: string }): number => map.data?.layout.places.get(id)?.cluster ?? -1;
    return map.data?.graph.fragments.toSorted((left, right) => clusterOf(left) - clusterOf(right)) ?? [];
  }, [map.data]);
  const around = q ? 'the best matches' : 'the commonest names';
  const details = partial
    ? `${formatNumber(map.data?.graph.fragments.length ?? 0)} of ${count(state.fragmentCount, 'fragment')}, around ${around}. Double-click one to add its neighbours.`
    : `All ${count(state.fragmentCount, 'fragment')}, grouped by topic.`;
  return (
    <Bench
      title="Map of the evidence"
      details={details}
      actions={
        <>
          <SearchBox label="Map around these words" width={320} />
          <MapTabs current="map/fragments" />
        </>
      }
    >
      <BenchMain>
        <Loaded query={source.error ? { ...source, data: map.data } : map} label="Drawing the map">
          {({ graph, layout }) =>
            graph.fragments.length > 0 ? (
              <MapCanvas
                graph={graph}
                layout={layout}
                label={`Map of ${count(graph.fragments.length, 'fragment')}`}
                overlay={overlay}
              >
                {picker}
                {commons && <Legend overlay={overlay} />}
              </MapCanvas>
            ) : (
              <Empty icon={IconTopologyStar3} title="Nothing to map">
                {state.fragmentCount > 0
                  ? 'Search for other words.'
                  : 'Add documents, and their passages appear here.'}
              </Empty>
            )
          }
        </Loaded>
      </BenchMain>
      <BenchPanel label="Fragments on the map">
        <BenchScroll>
          {map.data && (
            <FragmentList
              fragments={byCluster}
              layout={map.data.layout}
              noteOf={(id) => describeAmount(commons, id)}
            />
          )}
        </BenchScroll>
      </BenchPanel>
      <FragmentDrawer expandable={partial} />
    </Bench>
  );
}
