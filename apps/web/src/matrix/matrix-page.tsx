import { Alert, Button, Group, Paper, Stack, Switch, Text } from '@mantine/core';
import { IconSortDescending, IconTable } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { type Matrix, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { AddHypothesisButton } from '../hypotheses/add-hypothesis';
import { InactiveLists } from '../hypotheses/inactive-lists';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { ColumnList } from './column-list';
import { MatrixTable } from './matrix-table';
import { READINGS } from './readings';
import { type Row, useSteadyRows } from './use-steady-rows';

const ROWS_PER_PAGE = 60;
const DESCRIPTION =
  'Evidence that fits every theory cannot choose between them, so the rows that tell them apart come first. Favour the theory with the least against it, not the most for it. Click a cell to judge it.';

const isDisputed = ({ cells }: Row): boolean => cells.some((cell) => cell.disagreement);

function Rows({ matrix }: { matrix: Matrix }): ReactNode {
  const [disputedOnly, setDisputedOnly] = useUrlState('disagreements');
  const [shown, setShown] = useState(ROWS_PER_PAGE);
  const { rows, isUnsorted, hold, sort } = useSteadyRows(matrix, (row) => !disputedOnly || isDisputed(row));
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Switch
          label={`Only where analysts disagree (${matrix.rows.filter(isDisputed).length})`}
          checked={!!disputedOnly}
          onChange={(event) => {
            setDisputedOnly(event.currentTarget.checked ? 'only' : null);
            sort();
          }}
        />
        <Button
          size="xs"
          variant="light"
          leftSection={<IconSortDescending size={15} />}
          disabled={!isUnsorted}
          onClick={sort}
        >
          Sort again
        </Button>
      </Group>
      <Group gap="0 14px" aria-hidden>
        {Object.values(READINGS).map(({ sign, label }) => (
          <Text key={label} size="xs" c="dimmed">
            <b>{sign}</b> {label}
          </Text>
        ))}
      </Group>
      <MatrixTable matrix={matrix} rows={rows.slice(0, shown)} onJudge={hold} />
      {rows.length === 0 && (
        <Text size="sm" c="dimmed" ta="center">
          {disputedOnly
            ? 'No two analysts have made opposite marks.'
            : 'Run each hypothesis, or weigh fragments against it, and the evidence appears here.'}
        </Text>
      )}
      {rows.length > shown && (
        <Button variant="subtle" onClick={() => setShown(shown + ROWS_PER_PAGE)}>
          Show more
        </Button>
      )}
    </Stack>
  );
}

export default function MatrixPage(): ReactNode {
  const { params, state } = useCase();
  const [chosen, choose] = useUrlState('hypotheses');
  const stillActive = state.hypotheses.flatMap(({ id }) => (chosen?.includes(id) ? id : []));
  const matrix = useApi(
    routes.getMatrix,
    { params, query: { hypotheses: stillActive.join() || undefined } },
    { placeholderData: keepPreviousData },
  );
  return (
    <Page wide title="Competing hypotheses" description={DESCRIPTION} actions={<AddHypothesisButton />}>
      {state.hypotheses.length > 0 ? (
        <Loaded query={matrix}>
          {(data) => (
            <>
              <ColumnList columns={data.columns} onChoose={choose} />
              {state.hypotheses.length === 1 && (
                <Alert color="amber" p="xs" role="note">
                  With one hypothesis there is nothing to tell apart. Add a rival theory to weigh it against.
                </Alert>
              )}
              <Rows key={data.columns.map(({ hypothesisId }) => hypothesisId).join()} matrix={data} />
            </>
          )}
        </Loaded>
      ) : (
        <Paper>
          <Empty icon={IconTable} title="No hypotheses to compare">
            Add one, or make a hypothesis of a question that you have asked. Each becomes a column here.
          </Empty>
        </Paper>
      )}
      <InactiveLists />
      <FragmentDrawer />
    </Page>
  );
}
