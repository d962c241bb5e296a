import { ActionIcon, Group, Paper, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight, IconPhotoOff } from '@tabler/icons-react';
import { type Box, type CaseDocument, routes, routeUrl } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { Empty, Loading } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import classes from './reader.module.css';

/** Scrolls the sheet alone: the page around it is already showing the passage's text. */
function centreInSheet(box: HTMLElement | null): void {
  const sheet = box?.parentElement?.parentElement;
  if (box && sheet) sheet.scrollTop = box.offsetTop - sheet.clientHeight / 3;
}

function Sheet({ url, label, boxes }: { url: string; label: string; boxes: Box[] }): ReactNode {
  const [state, setState] = useState<'loading' | 'shown' | 'failed'>('loading');
  return (
    <div className={classes.sheet} tabIndex={0} role="group" aria-label="The original">
      {state === 'loading' && <Loading />}
      {state === 'failed' && (
        <Empty icon={IconPhotoOff} title="This page could not be drawn">
          Download the original to see it.
        </Empty>
      )}
      <div hidden={state !== 'shown'}>
        <img src={url} alt={label} onLoad={() => setState('shown')} onError={() => setState('failed')} />
        {state === 'shown' &&
          boxes.map((box, index) => {
            const [left, top, width, height] = box.map((share) => `${100 * share}%`);
            return (
              <span
                key={box.join()}
                data-highlight
                ref={index === 0 ? centreInSheet : undefined}
                style={{ left, top, width, height }}
              />
            );
          })}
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
  const citedPage = cited.data?.fragment.locator.page;
  const lastPage = document.pageCount ?? 1;
  const page = Math.max(1, Math.min(lastPage, Math.floor(Number(chosen)) || citedPage || 1));
  const url = routeUrl(routes.getPageImage, { params: { ...params, documentId: document.id, page } });
  return (
    <Paper className={classes.original}>
      <Group justify="center" gap="xs" p={6}>
        <ActionIcon
          variant="subtle"
          color="gray"
          aria-label="Page before"
          disabled={page === 1}
          onClick={() => choose(String(page - 1))}
        >
          <IconChevronLeft size={16} />
        </ActionIcon>
        <Text size="sm">
          Page {page} of {lastPage}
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
      </Group>
      {cited.isLoading ? (
        <Loading />
      ) : (
        <Sheet
          key={url}
          url={url}
          label={`Page ${page} of the original`}
          boxes={(page === citedPage && source.data?.boxes) || []}
        />
      )}
    </Paper>
  );
}
