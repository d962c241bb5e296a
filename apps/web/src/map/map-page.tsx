import { IconTopologyStar3 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { EvidenceSummary } from '../evidence/intake-status';
import { Bench, BenchMain, BenchPanel, BenchScroll } from '../ui/bench';
import { count } from '../ui/format';
import { Empty, Loaded } from '../ui/states';
import { FragmentList } from './fragment-list';
import { MapCanvas } from './map-canvas';
import type { MapGraph } from './types';
import { useCaseMap } from './use-case-map';
import { useLayout } from './use-layout';

const MOST_FRAGMENTS = 5000;

function WholeMap({ graph }: { graph: MapGraph }): ReactNode {
  const layout = useLayout(graph);
  return (
    <>
      <BenchMain>
        <Loaded query={layout}>
          {(placed) => (
            <MapCanvas
              graph={graph}
              layout={placed}
              label={`Map of ${count(graph.fragments.length, 'fragment')}`}
            />
          )}
        </Loaded>
      </BenchMain>
      <BenchPanel label="Fragments on the map">
        <BenchScroll>
          <FragmentList fragments={graph.fragments} layout={layout.data} />
        </BenchScroll>
      </BenchPanel>
    </>
  );
}

export default function MapPage(): ReactNode {
  const map = useCaseMap(MOST_FRAGMENTS);
  return (
    <Bench title="Map of the evidence" details={<EvidenceSummary />}>
      {map.data?.fragments.length ? (
        <WholeMap graph={map.data} />
      ) : (
        <BenchMain>
          <Loaded query={map}>
            {({ whole }) => (
              <Empty
                icon={IconTopologyStar3}
                title={whole ? 'Nothing to map yet' : 'Too large to show at once'}
              >
                {whole
                  ? 'Add documents, and their passages appear here.'
                  : 'Ask a question: its run opens on the part of the map that it touched.'}
              </Empty>
            )}
          </Loaded>
        </BenchMain>
      )}
      <FragmentDrawer />
    </Bench>
  );
}
