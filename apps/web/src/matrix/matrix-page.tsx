import { Alert, Button, Chip, Group, Paper, Switch, Text } from '@mantine/core';
import { IconTable } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { type Matrix, MATRIX_COLUMNS, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { MatrixTable } from './matrix-table';

const ROWS_PER_PAGE = 60;
const DESCRIPTION =
  'Evidence that fits every theory cannot choose between them, so the rows that tell them apart come first. Favour the theory with the least against it, not the most for it. Click a cell to judge it.';

function Filled({ matrix, onChoose }: { matrix: Matrix; onChoose: (ids: string | null) => void }): ReactNode {
  const { hypotheses } = useCase().state;
  const [disputedOnly, setDisputedOnly] = useUrlState('disagreements');
  const [shown, setShown] = useState(ROWS_PER_PAGE);
  const chosen = matrix.columns.map(({ hypothesisId }) => hypothesisId);
  const disputed = matrix.rows.filter(({ cells }) => cells.some((cell) => cell.disagreement));
  const rows = disputedOnly ? disputed : matrix.rows;
  return (
    <>
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <Chip.Group multiple value={chosen} onChange={(ids) => onChoose(ids.join() || null)}>
          <Group gap={6}>
            {hypotheses.map(({ id, text }, index) => (
              <Chip
                key={id}
                value={id}
                size="xs"
                variant="light"
                wrapperProps={{ title: text }}
                disabled={chosen.length === MATRIX_COLUMNS && !chosen.includes(id)}
              >
                H{index + 1}
              </Chip>
            ))}
          </Group>
        </Chip.Group>
        <Switch
          flex="none"
          label={`Only where analysts disagree (${disputed.length})`}
          checked={!!disputedOnly}
          onChange={(event) => setDisputedOnly(event.currentTarget.checked ? 'only' : null)}
        />
      </Group>
      {hypotheses.length === 1 && (
        <Alert color="amber" p="xs" role="note">
          With one hypothesis there is nothing to tell apart. State a rival theory to weigh it against.
        </Alert>
      )}
      <MatrixTable matrix={matrix} rows={rows.slice(0, shown)} />
      {rows.length === 0 && (
        <Text size="sm" c="dimmed" ta="center">
          {disputedOnly
            ? 'No two analysts have made opposite marks.'
            : 'Run each hypothesis, and the evidence that it raises appears here.'}
        </Text>
      )}
      {rows.length > shown && (
        <Button variant="subtle" onClick={() => setShown(shown + ROWS_PER_PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}

export default function MatrixPage(): ReactNode {
  const { params, path, state, canWrite } = useCase();
  const [chosen, choose] = useUrlState('hypotheses');
  const matrix = useApi(
    routes.getMatrix,
    { params, query: { hypotheses: chosen ?? undefined } },
    { placeholderData: keepPreviousData },
  );
  const ask = (
    <Button component={Link} to={path} variant="default">
      State a theory
    </Button>
  );
  return (
    <Page
      wide
      title="Competing hypotheses"
      description={DESCRIPTION}
      actions={canWrite && state.hypotheses.length > 0 && ask}
    >
      {state.hypotheses.length > 0 ? (
        <Loaded query={matrix}>{(data) => <Filled matrix={data} onChoose={choose} />}</Loaded>
      ) : (
        <Paper>
          <Empty icon={IconTable} title="No hypotheses to compare" action={ask}>
            Each theory that you run becomes a column here.
          </Empty>
        </Paper>
      )}
      <FragmentDrawer />
    </Page>
  );
}
