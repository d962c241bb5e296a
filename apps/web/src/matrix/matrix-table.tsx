import { Anchor, Group, Progress, Text } from '@mantine/core';
import { describeTally, type Matrix } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { FragmentRow } from '../evidence/fragment-card';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { Cell } from './cell';
import classes from './matrix.module.css';
import { isAgainst } from './readings';
import { RunButton } from './run-button';
import type { Row } from './use-steady-rows';

function ColumnHead({ matrix, at }: { matrix: Matrix; at: number }): ReactNode {
  const { path, state } = useCase();
  const { hypothesisId, runId, runLimits, runWording, isStanceChecked } = matrix.columns[at];
  const index = state.hypotheses.findIndex(({ id }) => id === hypothesisId);
  const text = state.hypotheses[index]?.text;
  const cells = matrix.rows.map((row) => row.cells[at]);
  const against = cells.filter(isAgainst).length;
  const supporting = cells.filter(({ reading }) => reading === 'supports').length;
  return (
    <th scope="col" title={text}>
      <div className={classes.head}>
        <Text size="xs" lineClamp={4} mb={4}>
          <b>H{index + 1}</b> <span className={classes.words}>{text}</span>
        </Text>
        <div className={classes.tally}>
          {runId && runWording !== 'outdated' ? (
            <Anchor component={Link} to={`${path}/runs/${runId}`} inherit fw={600}>
              {describeTally(against, supporting, isStanceChecked)}
            </Anchor>
          ) : (
            <>
              <RunButton hypothesisId={hypothesisId} aria-label={`Run H${index + 1}`}>
                Run
              </RunButton>
              {against + supporting > 0 && <div>{describeTally(against, supporting, true)}</div>}
            </>
          )}
        </div>
        {runLimits && runWording !== 'outdated' && (
          <Text fz={11} fw={600} c="var(--trail-text)" title={runLimits}>
            Limited
          </Text>
        )}
      </div>
    </th>
  );
}

interface TableProps {
  matrix: Matrix;
  rows: Row[];
  onJudge: (row: Row) => void;
}

export function MatrixTable({ matrix, rows, onJudge }: TableProps): ReactNode {
  const [, open] = useOpenFragment();
  return (
    <table className={classes.matrix} aria-label="Evidence by hypothesis">
      <thead>
        <tr>
          <th scope="col" style={{ width: matrix.columns.length > 4 ? '32%' : '44%' }}>
            <span className="eyebrow">Evidence</span>
          </th>
          {matrix.columns.map(({ hypothesisId }, at) => (
            <ColumnHead key={hypothesisId} matrix={matrix} at={at} />
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.fragment.id}>
            <th scope="row">
              <FragmentRow fragment={row.fragment} onClick={() => open(row.fragment.id)} />
              <Group gap={6} px={10} pb={6} mt={-4} wrap="nowrap">
                <Text fz={11} c="dimmed" aria-hidden>
                  Tells apart
                </Text>
                <Progress
                  w={64}
                  size="sm"
                  color="amber.6"
                  aria-label="How well it tells the hypotheses apart"
                  value={100 * row.diagnosticity}
                />
              </Group>
            </th>
            {matrix.columns.map(({ hypothesisId }, at) => (
              <td key={hypothesisId} onClickCapture={() => onJudge(row)}>
                <Cell cell={row.cells[at]} hypothesisId={hypothesisId} fragmentId={row.fragment.id} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
