import { ActionIcon, Stack, Text, UnstyledButton } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { routes, type SavedChart } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { ConfirmDialog } from '../ui/dialogs';
import { count, formatMoment } from '../ui/format';
import { PagedList } from '../ui/paged';
import { useUrlState } from '../ui/use-url-state';
import classes from './chart.module.css';
import { ConnectForm } from './connect-form';
import { LineRow } from './line-list';
import type { ChartEditor } from './use-chart';

const LINES_LISTED = 40;

function SavedCharts(): ReactNode {
  const { params, canWrite } = useCase();
  const [openId, open] = useUrlState('chart');
  const [doomed, setDoomed] = useState<SavedChart>();
  const charts = usePaged(routes.listCharts, { params, query: { limit: 8 } });
  const remove = async ({ id: chartId }: SavedChart): Promise<void> => {
    await api(routes.deleteChart, { params: { ...params, chartId } });
    if (chartId === openId) open(null);
  };
  return (
    <>
      <h2 className="eyebrow">The team’s charts</h2>
      <PagedList
        paged={charts}
        empty={
          <Text size="sm" c="dimmed">
            None is saved yet.
          </Text>
        }
      >
        {(items) => (
          <ul className={classes.list} aria-label="Saved charts">
            {items.map((chart) => (
              <li key={chart.id}>
                <UnstyledButton
                  className={classes.row}
                  fz="sm"
                  fw={600}
                  aria-current={chart.id === openId}
                  onClick={() => open(chart.id === openId ? null : chart.id)}
                >
                  {chart.title}
                  <Text component="span" display="block" size="xs" c="dimmed">
                    {chart.savedBy.name} · {formatMoment(chart.savedAt)}
                  </Text>
                </UnstyledButton>
                {canWrite && (
                  <ActionIcon
                    variant="subtle"
                    color="gray"
                    size="sm"
                    aria-label={`Delete ${chart.title}`}
                    onClick={() => setDoomed(chart)}
                  >
                    <IconTrash size={15} />
                  </ActionIcon>
                )}
              </li>
            ))}
          </ul>
        )}
      </PagedList>
      {doomed && (
        <ConfirmDialog
          title="Delete this chart?"
          submitLabel="Delete"
          danger
          onClose={() => setDoomed(undefined)}
          onConfirm={() => remove(doomed)}
        >
          “{doomed.title}” goes for the whole team. Drawn relations stay.
        </ConfirmDialog>
      )}
    </>
  );
}

/** What the panel shows while nothing is selected. */
export function StartPanel({ editor, note }: { editor: ChartEditor; note?: string }): ReactNode {
  const { lines = [], nodes = [], fainterLineCount = 0 } = editor.chart ?? {};
  return (
    <Stack gap="sm">
      {note && (
        <Text size="sm" style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}>
          {note}
        </Text>
      )}
      <Text size="xs" c="dimmed">
        Click a line to read its passages. Double-click an entity to expand it, or drag it. Shift-click a
        second one to ask about the two.
      </Text>
      <ConnectForm filter={editor.view.filter} />
      <SavedCharts />
      <h2 className="eyebrow">The most telling lines</h2>
      <ul className={classes.list} aria-label="Lines">
        {lines.slice(0, LINES_LISTED).map((line) => {
          const ends = [line.from, line.to].map((id) => nodes.find((node) => node.id === id)!);
          return (
            <LineRow
              key={line.from + line.to}
              line={line}
              ends={ends}
              title={`${ends[0].label} – ${ends[1].label}`}
            />
          );
        })}
      </ul>
      {fainterLineCount > 0 && (
        <Text size="xs" c="dimmed">
          The chart leaves out {count(fainterLineCount, 'fainter line')}. The filter can bring in more.
        </Text>
      )}
    </Stack>
  );
}
