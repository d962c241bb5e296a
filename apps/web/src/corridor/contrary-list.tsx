import { Stack, Text, Title } from '@mantine/core';
import { IconSquareRotatedFilled } from '@tabler/icons-react';
import {
  contraryTo,
  type Corridor,
  describeChecking,
  listObjections,
  type Objection,
  routes,
  type RunDetail,
} from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { useHypothesisMarks } from '../commons/mark-buttons';
import { fragmentLabel } from '../evidence/citation';
import { FragmentCard } from '../evidence/fragment-card';
import { changesEvidence } from '../map/use-case-map';
import { fragmentOf } from '../runs/run-facts';
import { count } from '../ui/format';
import { Loading } from '../ui/states';
import classes from './corridor.module.css';

export function useObjections(run: RunDetail, corridor?: Corridor): ReturnType<typeof listObjections> {
  const marks = useHypothesisMarks(run.hypothesisId)?.items;
  const nameOf = (id: string): string => `“${fragmentLabel(fragmentOf(run, id))}”`;
  return listObjections(corridor, run.result ? contraryTo(run.result, marks) : [], nameOf);
}

/** An analyst may have marked a fragment that the run never met. */
function ObjectionCard({ run, fragmentId }: { run: RunDetail; fragmentId: string }): ReactNode {
  const params = { ...useCase().params, fragmentId };
  const enabled = !run.fragments.some(({ id }) => id === fragmentId);
  const { data, isLoading } = useApi(routes.getFragment, { params }, { enabled, refreshOn: changesEvidence });
  if (isLoading) return <Loading />;
  return <FragmentCard fragment={(enabled && data?.fragment) || fragmentOf(run, fragmentId)} run={run} />;
}

function Objections({ run, objections }: { run: RunDetail; objections: Objection[] }): ReactNode {
  return objections.map(({ fragmentId, disputes }) => (
    <div key={fragmentId} className={classes.contrary}>
      {disputes.map(({ claim, reason }, index) => (
        <Text key={index} size="xs" c="var(--against)" mb={4}>
          <IconSquareRotatedFilled size={11} style={{ verticalAlign: -1 }} aria-hidden /> <b>{claim}.</b>{' '}
          {reason}
        </Text>
      ))}
      <ObjectionCard run={run} fragmentId={fragmentId} />
    </div>
  ));
}

export function ContraryList({ run, corridor }: { run: RunDetail; corridor?: Corridor }): ReactNode {
  const { direct, elsewhere } = useObjections(run, corridor);
  if (!corridor && direct.length === 0) return null;
  const checking = run.result && describeChecking(run.result, direct.length);
  return (
    <Stack data-contrary gap="sm">
      <Title order={2} size="h3">
        What argues against it
      </Title>
      <Objections run={run} objections={direct} />
      {checking && (
        <Text size="sm" c="dimmed">
          {checking}
        </Text>
      )}
      {elsewhere.length > 0 && (
        <details className={classes.score}>
          <summary>{count(elsewhere.length, 'dispute')} elsewhere in this run</summary>
          <Stack gap="sm" mt="sm">
            <Objections run={run} objections={elsewhere} />
          </Stack>
        </details>
      )}
    </Stack>
  );
}
