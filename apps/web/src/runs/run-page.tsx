import { Group } from '@mantine/core';
import type { RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useCase } from '../app/scope';
import { BundleAction } from '../commons/bundle-action';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { FindingAction } from '../finding/finding-action';
import { RunHypothesis } from '../hypotheses/run-hypothesis';
import { SMALL_CASE_FRAGMENTS } from '../map/use-case-map';
import { Bench, BenchMain } from '../ui/bench';
import { formatMoment, shorten } from '../ui/format';
import { Loaded } from '../ui/states';
import { Term } from '../ui/term';
import { RunControls } from './run-controls';
import { hasWalk, NoWalk } from './run-outcomes';
import { RunBadges } from './run-status';
import { useRun } from './use-run';
import { VerifyAction } from './verify-action';
import { WalkView } from './walk-view';

function Details({ run }: { run: RunDetail }): ReactNode {
  return (
    <Group gap="xs">
      <RunBadges run={run} answer={run.result?.answer} />
      <span>
        {run.author.name} · {formatMoment(run.createdAt)} · <Term name="seed" />{' '}
        {shorten(run.request.seed, 24)}
        {run.hash && (
          <>
            {' '}
            · <Term name="hash" /> <span title={run.hash}>{run.hash.slice(0, 12)}</span>
          </>
        )}
      </span>
      <RunHypothesis run={run} />
    </Group>
  );
}

export default function RunPage(): ReactNode {
  const { runId = '' } = useParams();
  const partial = useCase().state.fragmentCount > SMALL_CASE_FRAGMENTS;
  return (
    <Loaded query={useRun(runId)}>
      {(run) => (
        <Bench
          title={run.request.question}
          details={<Details run={run} />}
          actions={
            <>
              <RunControls run={run} />
              {hasWalk(run) && (
                <>
                  <BundleAction run={run} />
                  <VerifyAction run={run} />
                  <FindingAction run={run} />
                </>
              )}
            </>
          }
        >
          {hasWalk(run) ? (
            <WalkView key={run.id} run={run} />
          ) : (
            <BenchMain>
              <NoWalk run={run} />
            </BenchMain>
          )}
          <FragmentDrawer run={run} expandable={partial} />
        </Bench>
      )}
    </Loaded>
  );
}
