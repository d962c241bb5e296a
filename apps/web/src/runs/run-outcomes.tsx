import { Button, Group, Stack } from '@mantine/core';
import {
  IconAlertTriangle,
  IconFilter,
  IconHourglass,
  IconPlayerStop,
  IconWalk,
  IconZoomQuestion,
} from '@tabler/icons-react';
import { describeScope, inQuotes, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { IntakeStatus } from '../evidence/intake-status';
import { JudgingProgress } from '../models/judging-progress';
import { formatSourceDate } from '../ui/format';
import { Empty, Loading } from '../ui/states';
import { AskAnotherWay } from './ask-another-way';
import { RunAgain } from './run-again';
import { FirstStep } from './run-controls';

export function hasWalk(run: RunDetail): boolean {
  if (run.result) return run.result.outcome === 'found' && run.status !== 'failed';
  return !!run.playback?.ticks.length;
}

/** What stands in place of the map when there is no walk to show. */
export function NoWalk({ run }: { run: RunDetail }): ReactNode {
  const { path, state } = useCase();
  const ways = (
    <Group gap="xs">
      <AskAnotherWay run={run} />
      <Button component={Link} to={`${path}/documents`} variant="default">
        See the documents
      </Button>
    </Group>
  );
  if (run.status === 'failed') {
    return (
      <Empty icon={IconAlertTriangle} title="This run failed" action={ways}>
        {run.failure}
      </Empty>
    );
  }
  if (run.result?.outcome === 'no-match') {
    const terms = inQuotes(run.result.unmatchedTerms);
    const limits = describeScope(run.request.scope, formatSourceDate);
    if (limits) {
      return (
        <Empty icon={IconFilter} title="Nothing within this run’s limits matches" action={ways}>
          {limits} That left the agents nowhere to start. The rest of the case was not searched.{' '}
          <RunAgain run={run} change={{ scope: undefined }}>
            Run it without the limits
          </RunAgain>
        </Empty>
      );
    }
    return (
      <Empty icon={IconZoomQuestion} title="Nothing in this case matches" action={ways}>
        No fragment {(run.request.suppressed?.length || !terms) && 'that this run may use '}holds{' '}
        {terms || 'a telling word of the question'}. The agents had nowhere to start, so there was no search
        and there is no corridor.
      </Empty>
    );
  }
  if (run.status === 'cancelled') {
    return (
      <Empty icon={IconPlayerStop} title="Cancelled before it began" action={ways}>
        {run.failure} {run.outdated && <RunAgain run={run}>Run it again</RunAgain>}
      </Empty>
    );
  }
  if (run.scoring.judging && run.graphVersion !== null) return <JudgingProgress scoring={run.scoring} />;
  if (state.documentCounts.pending === 0) return <Loading label="Starting the run" />;
  return (
    <Stack w={480} mx="auto">
      <Empty icon={IconHourglass} title="Waiting for the documents">
        The run starts by itself once everything uploaded before it has been read.
      </Empty>
      <IntakeStatus />
    </Stack>
  );
}

/** In place of a map with nothing on it yet. */
export function NotSetOut({ run }: { run: RunDetail }): ReactNode {
  return (
    <Empty icon={IconWalk} title="The agents have not set out" action={<FirstStep run={run} />}>
      Their first step takes them to the best matches. The map shows each fragment as they reach it.
    </Empty>
  );
}
