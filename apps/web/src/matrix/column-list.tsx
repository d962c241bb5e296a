import { Checkbox, Group, Paper, Text } from '@mantine/core';
import { describeColumnRun, type Matrix, MATRIX_COLUMNS } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useCase } from '../app/scope';
import { HypothesisControls } from '../hypotheses/hypothesis-controls';
import { count } from '../ui/format';
import { RunButton } from './run-button';

type Column = Matrix['columns'][number];

function Caveats({ column }: { column: Column }): ReactNode {
  const { hypothesisId, runLimits, outdatedMarks } = column;
  const ofRun = describeColumnRun(column);
  // The line stays once the last mark is checked, or the matrix would move under the pointer.
  const [hasMarks, setHasMarks] = useState(false);
  if (outdatedMarks > 0 && !hasMarks) setHasMarks(true);
  if (!ofRun && !hasMarks) return null;
  return (
    <Group gap={6} pl={28} pb={2}>
      <Text size="xs" c="var(--trail-text)" role="note">
        {ofRun} {hasMarks && `${count(outdatedMarks, 'mark')} from before the rewording to check.`}
      </Text>
      {ofRun && <RunButton hypothesisId={hypothesisId}>{runLimits ? 'Run in full' : 'Run again'}</RunButton>}
    </Group>
  );
}

/** Every hypothesis in full, which a narrow column has no room for, with a tick for those that are compared. */
export function ColumnList({
  columns,
  onChoose,
}: {
  columns: Column[];
  onChoose: (ids: string | null) => void;
}): ReactNode {
  const { hypotheses } = useCase().state;
  const chosen = columns.map(({ hypothesisId }) => hypothesisId);
  return (
    <Paper component="section" aria-label="Hypotheses" px="sm" py={6}>
      {hypotheses.map((hypothesis, index) => {
        const { id, text } = hypothesis;
        const column = columns.find(({ hypothesisId }) => hypothesisId === id);
        return (
          <div key={id}>
            <Group wrap="nowrap" gap="xs" align="flex-start">
              <Checkbox
                size="xs"
                flex={1}
                miw={0}
                py={6}
                label={
                  <Text id={id} span size="sm" lh="16px" dir="auto" style={{ overflowWrap: 'anywhere' }}>
                    <b>H{index + 1}</b> {text}
                  </Text>
                }
                checked={!!column}
                disabled={!column && chosen.length === MATRIX_COLUMNS}
                onChange={() =>
                  onChoose((column ? chosen.filter((each) => each !== id) : [...chosen, id]).join() || null)
                }
              />
              <HypothesisControls hypothesis={hypothesis} />
            </Group>
            {column && <Caveats column={column} />}
          </div>
        );
      })}
    </Paper>
  );
}
