import { Alert, Anchor, Text } from '@mantine/core';
import { type CaseEvent, routes, type RunCommons } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { useAction, useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import type { RunProps } from '../app/shared-props';
import { Term } from '../ui/term';
import { PushedOutDialog, usePushedOutSummary } from './pushed-out';
import { formatShare } from './shares';
import { WhoseTrails } from './whose-trails';

const NAMES_SHOWN = 2;
const INLINE = { component: 'button', inherit: true, c: 'inherit', underline: 'always' } as const;

function nameContributors({ contributors }: RunCommons): string {
  const names = contributors
    .slice(0, NAMES_SHOWN)
    .map(({ contributor, share }) => `${contributor.name} (${formatShare(share)})`);
  if (contributors.length > NAMES_SHOWN) names.push(`${contributors.length - NAMES_SHOWN} more`);
  return new Intl.ListFormat('en-GB').format(names);
}

function PushedOutLine({ run, pushedOut }: RunProps & Pick<RunCommons, 'pushedOut'>): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Text inherit fw={600} mt={4} component="div">
      {usePushedOutSummary(pushedOut)}{' '}
      <Anchor {...INLINE} onClick={() => setOpen(true)}>
        Show what was pushed out
      </Anchor>
      {open && <PushedOutDialog run={run} pushedOut={pushedOut} onClose={() => setOpen(false)} />}
    </Text>
  );
}

function WarmNotice({ run, commons }: RunProps & { commons: RunCommons }): ReactNode {
  const { params, path, canWrite } = useCase();
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const runCold = useAction(routes.startColdRun, {
    onSuccess: ({ id }) => navigate(`${path}/runs/${run.id}/compare/${id}`),
  });
  return (
    <Alert color="amber" p="xs" role="note">
      <Term name="warm">Warm run</Term>, on the trails of {nameContributors(commons)}.{' '}
      <Anchor {...INLINE} mr="xs" onClick={() => setOpen(true)}>
        Details
      </Anchor>
      {canWrite && !run.outdated && (
        <Anchor
          {...INLINE}
          disabled={runCold.isPending}
          onClick={() => runCold.mutate({ params: { ...params, runId: run.id } })}
        >
          Compare with cold
        </Anchor>
      )}
      {commons.pushedOut.length > 0 && <PushedOutLine run={run} pushedOut={commons.pushedOut} />}
      {open && <WhoseTrails run={run} commons={commons} onClose={() => setOpen(false)} />}
    </Alert>
  );
}

export function WarmthNotice({ run }: RunProps): ReactNode {
  const params = { ...useCase().params, runId: run.id };
  const refreshOn = ({ subjectId }: CaseEvent): boolean => subjectId === run.id;
  const commons = useApi(routes.getRunCommons, { params }, { refreshOn }).data;
  if (!commons?.state || commons.state === 'unrelated') return null;
  if (commons.state === 'warm') return <WarmNotice run={run} commons={commons} />;
  if (commons.state === 'broken') {
    return (
      <Alert color="red" p="xs" role="note">
        <Term name="warm">Cold run</Term>: the case’s ledger was damaged, so the commons could not be trusted.
        {commons.contribution === null && ' This run is added to it once the ledger is whole.'}
      </Alert>
    );
  }
  return (
    <Text size="xs" c="dimmed" role="note">
      <Term name="warm">Cold run</Term>: it ignored the commons.
    </Text>
  );
}
