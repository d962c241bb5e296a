import { ActionIcon, Group, NumberInput, SegmentedControl, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight, IconPhotoOff } from '@tabler/icons-react';
import { type Box, type CaseDocument, routes, routeUrl } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { BenchMain } from '../ui/bench';
import { Empty, Loading } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import classes from './reader.module.css';
import { reveal } from './reveal';

const ZOOMS = [100, 150, 250];

interface SheetProps {
  url: string;
  label: string;
  boxes: Box[];
  zoomPercent: number;
}

function Sheet({ url, label, boxes, zoomPercent }: SheetProps): ReactNode {
  const [state, setState] = useState<'loading' | 'shown' | 'failed'>('loading');
  return (
    <div className={classes.sheet} tabIndex={0} role="group" aria-label="The original">
      {state === 'loading' && <Loading />}
      {state === 'failed' && (
        <Empty icon={IconPhotoOff} title="This page could not be drawn">
          Download the original to see it.
        </Empty>
      )}
      <div className={classes.paper} hidden={state !== 'shown'} style={{ width: `${zoomPercent}%` }}>
        <img src={url} alt={label} onLoad={() => setState('shown')} onError={() => setState('failed')} />
        <div key={zoomPercent} className={classes.highlights}>
          {state === 'shown' &&
            boxes.map((box, index) => {
              const [left, top, width, height] = box.map((share) => `${100 * share}%`);
              return (
                <span
                  key={index}
                  data-highlight
                  ref={index === 0 ? reveal : undefined}
                  style={{ left, top, width, height }}
                />
              );
            })}
        </div>
      </div>
    </div>
  );
}

/** The real page of a PDF or a scan, with the cited passage highlighted where it stands. */
export function OriginalPage({
  document,
  target,
}: {
  document: CaseDocument;
  target: string | null;
}): ReactNode {
  const { params } = useCase();
  const request = { params: { ...params, fragmentId: target ?? '' } };
  const cited = useApi(routes.getFragment, request, { enabled: target !== null });
  const source = useApi(routes.getFragmentSource, request, { enabled: target !== null });
  const [chosen, choose] = useUrlState('page');
  const [zoom, setZoom] = useState(String(ZOOMS[0]));
  const citedPage = cited.data?.fragment.locator.page;
  const lastPage = document.pageCount ?? 1;
  const page = Math.max(1, Math.min(lastPage, Math.floor(Number(chosen)) || citedPage || 1));
  const url = routeUrl(routes.getPageImage, { params: { ...params, documentId: document.id, page } });
  return (
    <BenchMain>
      <Group gap={6} className={classes.toolbar}>
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label="Page before"
          disabled={page === 1}
          onClick={() => choose(String(page - 1))}
        >
          <IconChevronLeft size={16} />
        </ActionIcon>
        <NumberInput
          size="xs"
          w={52}
          aria-label="Page"
          hideControls
          allowDecimal={false}
          min={1}
          max={lastPage}
          value={page}
          onChange={(typed) => typed !== '' && choose(String(typed))}
        />
        <Text size="xs" c="dimmed">
          of {lastPage}
        </Text>
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label="Next page"
          disabled={page === lastPage}
          onClick={() => choose(String(page + 1))}
        >
          <IconChevronRight size={16} />
        </ActionIcon>
        <SegmentedControl
          ml="auto"
          size="xs"
          aria-label="Zoom"
          data={ZOOMS.map((percent) => ({
            value: String(percent),
            label: percent === 100 ? 'Fit' : `${percent}%`,
          }))}
          value={zoom}
          onChange={setZoom}
        />
      </Group>
      {cited.isLoading ? (
        <Loading />
      ) : (
        <Sheet
          key={url}
          url={url}
          zoomPercent={Number(zoom)}
          label={`Page ${page} of the original`}
          boxes={(page === citedPage && source.data?.boxes) || []}
        />
      )}
    </BenchMain>
  );
}
