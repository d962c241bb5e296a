import { Select } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { allPages, offeredCorridors, routes, type Run } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api, queryKey } from '../../api/client';
import { useApi } from '../../api/hooks';
import { useCase } from '../../app/scope';
import { corridorChoices } from '../../corridor/corridor-choices';
import { FormDialog } from '../../ui/dialogs';
import { formatMoment, shorten } from '../../ui/format';
import { ErrorAlert } from '../../ui/states';
import type { InsertProps } from './insert-node';

const labelOf = ({ request, author, createdAt }: Run): string =>
  `${shorten(request.question, 110)} (${request.suppressed?.length ? 'what-if, ' : ''}${author.name}, ${formatMoment(createdAt)})`;

export function AnswerDialog({ onInsert, onClose }: InsertProps): ReactNode {
  const { params } = useCase();
  const [{ runId, rank }, setChoice] = useState({ runId: '', rank: 1 });
  const runs = useQuery({
    queryKey: [...queryKey(routes.listRuns, { params }), 'all'],
    queryFn: () => allPages((query) => api(routes.listRuns, { params, query })),
    staleTime: 0,
  });
  const run = useApi(routes.getRun, { params: { ...params, runId } }, { enabled: runId !== '' }).data;
  const corridors = corridorChoices(offeredCorridors(run?.result ?? null));
  const insert = (): Promise<void> =>
    runId
      ? Promise.resolve(onInsert({ type: 'answer', attrs: { runId, rank } }))
      : Promise.reject(new Error('Choose a run first.'));
  return (
    <FormDialog title="Insert an answer" submitLabel="Insert" size="lg" onSubmit={insert} onClose={onClose}>
      <Select
        label="Run"
        description="The report takes its answer, its corridor and the contrary evidence."
        searchable
        data-autofocus
        limit={100}
        nothingFoundMessage={runs.isSuccess && 'No such run has finished'}
        data={runs.data
          ?.filter(({ status }) => status === 'finished')
          .map((each) => ({ value: each.id, label: labelOf(each) }))}
        value={runId || null}
        onChange={(id) => setChoice({ runId: id ?? '', rank: 1 })}
      />
      {corridors.length > 1 && (
        <Select
          label="Corridor"
          allowDeselect={false}
          data={corridors}
          value={String(rank)}
          onChange={(value) => setChoice({ runId, rank: Number(value) })}
        />
      )}
      <ErrorAlert error={runs.error} />
    </FormDialog>
  );
}
