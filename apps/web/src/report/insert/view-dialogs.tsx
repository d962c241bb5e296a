import { MultiSelect, NumberInput, Select, Text } from '@mantine/core';
import { MATRIX_COLUMNS, REPORT_LIMITS, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi } from '../../api/hooks';
import { useCase } from '../../app/scope';
import { FormDialog } from '../../ui/dialogs';
import { shorten } from '../../ui/format';
import { ErrorAlert } from '../../ui/states';
import type { InsertProps } from './insert-node';

const USUAL_ROWS = 15;

export function MatrixDialog({ onInsert, onClose }: InsertProps): ReactNode {
  const { hypotheses } = useCase().state;
  const [hypothesisIds, setHypothesisIds] = useState(hypotheses.slice(0, MATRIX_COLUMNS).map(({ id }) => id));
  const [rows, setRows] = useState<number | string>(USUAL_ROWS);
  const insert = (): Promise<void> =>
    hypothesisIds.length > 0
      ? Promise.resolve(
          onInsert({ type: 'matrix', attrs: { hypothesisIds, rows: Number(rows) || USUAL_ROWS } }),
        )
      : Promise.reject(new Error('Choose a hypothesis first.'));
  return (
    <FormDialog title="Insert the matrix" submitLabel="Insert" size="lg" onSubmit={insert} onClose={onClose}>
      <MultiSelect
        label="Hypotheses"
        description={`Up to ${MATRIX_COLUMNS}, a column each.`}
        maxValues={MATRIX_COLUMNS}
        nothingFoundMessage="The case has no hypotheses yet"
        data={hypotheses.map(({ id, text }) => ({ value: id, label: shorten(text, 80) }))}
        value={hypothesisIds}
        onChange={setHypothesisIds}
      />
      <NumberInput
        label="Passages"
        description="Those that best tell the hypotheses apart. Each is cited, so its document becomes an exhibit."
        min={1}
        max={REPORT_LIMITS.matrixRows}
        allowDecimal={false}
        clampBehavior="strict"
        hideControls
        value={rows}
        onChange={setRows}
      />
    </FormDialog>
  );
}

export function ChartDialog({ onInsert, onClose }: InsertProps): ReactNode {
  const charts = useApi(routes.listCharts, { params: useCase().params, query: { limit: 1000 } });
  const [chartId, setChartId] = useState<string | null>(null);
  const insert = (): Promise<void> =>
    chartId
      ? Promise.resolve(onInsert({ type: 'chart', attrs: { chartId } }))
      : Promise.reject(new Error('Choose a chart first.'));
  return (
    <FormDialog title="Insert a chart" submitLabel="Insert" size="lg" onSubmit={insert} onClose={onClose}>
      <Select
        label="Saved chart"
        description="The report takes its picture, and cites the evidence for its strongest lines."
        searchable
        data-autofocus
        data={charts.data?.items.map(({ id, title }) => ({ value: id, label: title }))}
        value={chartId}
        onChange={setChartId}
      />
      {charts.data?.items.length === 0 && (
        <Text size="sm">No chart has been saved yet. Save one under Map.</Text>
      )}
      <ErrorAlert error={charts.error} />
    </FormDialog>
  );
}
