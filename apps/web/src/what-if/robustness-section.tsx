import { Anchor, Badge, Progress, Stack, Text, Title } from '@mantine/core';
import { type Corridor, type Robustness, routes, type RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { fragmentLabel } from '../evidence/citation';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { changesEvidence } from '../map/use-case-map';
import { fragmentOf } from '../runs/run-facts';
import { count, formatScore } from '../ui/format';
import { ErrorAlert, Loading } from '../ui/states';
import { Term } from '../ui/term';
import { useWhatIf } from './use-what-if';
import classes from './what-if.module.css';

/** A chain that keeps most of its other steps and of its score has survived. */
const SURVIVING_SHARE = 0.75;

type Step = Robustness['steps'][0];

function bearsWeight({ without }: Step, { steps, score }: Corridor): boolean {
  return (
    !without || without.kept < SURVIVING_SHARE * (steps.length - 1) || without.score < SURVIVING_SHARE * score
  );
}

function consequence({ without, isStart }: Step, { steps, score }: Corridor): string {
  if (isStart) return 'The run was told to start here.';
  if (!without) return 'Without it, nothing of this corridor is found.';
  const others = steps.length - 1;
  const whole = others === 1 ? 'the other step stays' : 'all the other steps stay';
  const kept =
    without.kept === others
      ? whole
      : `${without.kept} of the other ${others} steps ${without.kept === 1 ? 'stays' : 'stay'}`;
  return `Without it, ${kept} and the score goes from ${formatScore(score)} to ${formatScore(without.score)}.`;
}

function Steps({
  run,
  corridor,
  robustness,
}: {
  run: RunDetail;
  corridor: Corridor;
  robustness: Robustness;
}): ReactNode {
  const { canWrite } = useCase();
  const [, open] = useOpenFragment();
  const whatIf = useWhatIf(run.id);
  return (
    <div role="list" aria-label="Each step removed in turn">
      {robustness.steps.map((step, index) => (
        <div key={step.fragmentId} role="listitem" className={classes.step}>
          <Text size="sm" fw={700} c="var(--trail-text)">
            {index + 1}
          </Text>
          <Anchor
            component="button"
            size="sm"
            fw={600}
            c="inherit"
            ta="left"
            truncate
            onClick={() => open(step.fragmentId)}
          >
            {fragmentLabel(fragmentOf(run, step.fragmentId), 60)}
          </Anchor>
          <Badge color={bearsWeight(step, corridor) ? 'amber' : 'gray'}>
            {bearsWeight(step, corridor) ? 'Rests on it' : 'Holds without it'}
          </Badge>
          <Text size="xs" c="dimmed">
            {consequence(step, corridor)} Found on {step.recurrences} of {robustness.seeds} seeds.{' '}
            {canWrite && !step.isStart && (
              <Anchor
                component="button"
                inherit
                underline="always"
                disabled={whatIf.isPending}
                onClick={() => whatIf.without({ fragmentId: step.fragmentId })}
              >
                See both runs
              </Anchor>
            )}
          </Text>
        </div>
      ))}
    </div>
  );
}

export function RobustnessSection({
  run,
  corridor,
  rank,
}: {
  run: RunDetail;
  corridor: Corridor;
  rank: number;
}): ReactNode {
  const request = { params: { ...useCase().params, runId: run.id }, query: { corridor: rank } };
  const { data, error } = useApi(routes.getRobustness, request, {
    refreshOn: changesEvidence,
    staleTime: Infinity,
  });
  if (!data)
    return error ? <ErrorAlert error={error} /> : <Loading label="Walking it again on other seeds" />;
  return (
    <>
      <Stack component="section" gap={6}>
        <Title order={2} size="h3">
          Is it chance?
        </Title>
        <Text size="sm">
          On {data.seeds} other <Term name="seed">seeds</Term>, this corridor comes first{' '}
          <b>{count(data.wins, 'time')}</b> and is among those shown <b>{count(data.recurrences, 'time')}</b>.
        </Text>
        <Progress
          aria-label="Seeds on which it comes first"
          color="amber.6"
          value={(100 * data.wins) / data.seeds}
        />
      </Stack>
      <Stack component="section" gap={6}>
        <Title order={2} size="h3">
          What does it rest on?
        </Title>
        <Steps run={run} corridor={corridor} robustness={data} />
      </Stack>
    </>
  );
}
