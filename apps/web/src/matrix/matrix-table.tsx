import { Anchor, Button, Progress, Text } from '@mantine/core';
import { describeTally, type Matrix, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { FragmentRow } from '../evidence/fragment-card';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { useEstimateFirst } from '../models/use-estimate-first';
import { Cell } from './cell';
import classes from './matrix.module.css';
import { isAgainst } from './readings';

function ColumnHead({ matrix, at }: { matrix: Matrix; at: number }): ReactNode {
  const { params, path, state, canWrite } = useCase();
  const { hypothesisId, runId, isStanceChecked } = matrix.columns[at];
  const index = state.hypotheses.findIndex(({ id }) => id === hypothesisId);
  const text = state.hypotheses.at(index)?.text;
  const cells = matrix.rows.map((row) => row.cells[at]);
  const supporting = cells.filter(({ reading }) => reading === 'supports');
  const run = useAction(routes.startRun);
  const priced = useEstimateFirst((body) => run.mutate({ params, body }));
  return (
    <th scope="col">
      <Text size="xs" lineClamp={4} title={text} mb={6}>
        <b>H{index + 1}</b> {text}
      </Text>
      {runId ? (
        <Anchor component={Link} to={`${path}/runs/${runId}`} size="xs" fw={600}>
          {describeTally(cells.filter(isAgainst).length, supporting.length, isStanceChecked)}
        </Anchor>
      ) : (
        <Button
          size="compact-xs"
          disabled={!canWrite}
          loading={run.isPending || priced.isPending}
          onClick={() => priced.begin({ hypothesisId })}
        >
          Run H{index + 1}
        </Button>
      )}
      {priced.dialog}
    </th>
  );
}

export function MatrixTable({ matrix, rows }: { matrix: Matrix; rows: Matrix['rows'] }): ReactNode {
  const [, open] = useOpenFragment();
  return (
    <table className={classes.matrix} aria-label="Evidence by hypothesis">
      <thead>
        <tr>
          <th scope="col" style={{ width: matrix.columns.length > 4 ? '26%' : '42%' }}>
            <span className="eyebrow">Evidence</span>
          </th>
          <th scope="col" style={{ width: 74 }}>
            <p className="eyebrow">Tells apart</p>
          </th>
          {matrix.columns.map(({ hypothesisId }, at) => (
            <ColumnHead key={hypothesisId} matrix={matrix} at={at} />
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ fragment, diagnosticity, cells }) => (
          <tr key={fragment.id}>
            <th scope="row">
              <FragmentRow fragment={fragment} onClick={() => open(fragment.id)} />
            </th>
            <td>
              <Progress
                mx={4}
                size="sm"
                color="amber.6"
                aria-label="How well it tells the hypotheses apart"
                value={100 * diagnosticity}
              />
            </td>
            {matrix.columns.map(({ hypothesisId }, at) => (
              <td key={hypothesisId}>
                <Cell cell={cells[at]} hypothesisId={hypothesisId} fragmentId={fragment.id} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
