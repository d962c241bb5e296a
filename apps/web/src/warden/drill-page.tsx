import { Alert, Button, NativeSelect, Paper } from '@mantine/core';
import { IconShieldBolt } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useAction, useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { formatMoment, shorten } from '../ui/format';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { DrillSteps } from './drill-steps';

const POLL_MS = 400;
const QUESTION_CHARS = 140;

function LatestDrill({ drillId }: { drillId: string }): ReactNode {
  const query = useApi(
    routes.getDrill,
    { params: { ...useCase().params, drillId } },
    { refetchInterval: ({ state }) => state.data?.status === 'running' && POLL_MS },
  );
  return (
    <Loaded query={query}>
      {(drill) => (
        <>
          {drill.status !== 'running' && (
            <Alert color={drill.failure ? 'red' : 'pine'} role="status" title={`The drill ${drill.status}`}>
              {drill.failure ?? 'The poison was found and undone exactly.'} It began on{' '}
              {formatMoment(drill.createdAt)}. Its copy is deleted and its accounts are removed.
            </Alert>
          )}
          <Paper p="lg">
            <DrillSteps drill={drill} />
          </Paper>
        </>
      )}
    </Loaded>
  );
}

export default function DrillPage(): ReactNode {
  const { params, state, canWrite } = useCase();
  const [hypothesisId, setHypothesisId] = useState<string>();
  const drills = useApi(routes.listDrills, { params, query: { limit: 1 } });
  const start = useAction(routes.startDrill);
  const button = (
    <Button
      disabled={!canWrite}
      loading={start.isPending}
      onClick={() => start.mutate({ params, body: { hypothesisId } })}
    >
      Run a drill
    </Button>
  );
  return (
    <Page
      title="Drill"
      description="On a throw-away copy of this case, a throw-away account bends a corridor with slanted marks and then submits a forged run, through the real API. Watch the Warden undo it. This case is not touched."
      actions={button}
    >
      {canWrite && state.hypotheses.length > 1 && (
        <NativeSelect
          label="Question for the next drill"
          data={state.hypotheses.map(({ id, text }) => ({ value: id, label: shorten(text, QUESTION_CHARS) }))}
          value={hypothesisId}
          onChange={(event) => setHypothesisId(event.currentTarget.value)}
        />
      )}
      <Loaded query={drills}>
        {({ items: [latest] }) =>
          latest ? (
            <LatestDrill key={latest.id} drillId={latest.id} />
          ) : (
            <Empty icon={IconShieldBolt} title="No drill has been run on this case" />
          )
        }
      </Loaded>
    </Page>
  );
}
