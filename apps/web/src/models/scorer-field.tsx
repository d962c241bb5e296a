import { Button, Group, SegmentedControl, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import {
  describeEstimate,
  describeStandIn,
  formatCost,
  formatPercent,
  type ModelSettings,
  routes,
} from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import type { AskProps } from '../app/shared-props';
import { tierLabel } from './tier-label';
import { currentTier, useModelSettings } from './use-model-settings';

const TYPING_PAUSE_MS = 400;

type Props = AskProps & { question: string };

function LlmNote({ question, options: { framings, start, scope }, onChange }: Props): ReactNode {
  const { params, state } = useCase();
  const [asked] = useDebouncedValue(question.trim(), TYPING_PAUSE_MS);
  const body = {
    question: asked,
    framings: framings?.every(Boolean) ? framings : undefined,
    start,
    scope,
    scorer: 'llm' as const,
  };
  const estimate = useQuery({
    queryKey: ['estimate', params, state.fragmentCount, body],
    queryFn: ({ signal }) => api(routes.estimateRun, { params, body, signal }),
    enabled: asked !== '',
    gcTime: 0,
    placeholderData: asked ? keepPreviousData : undefined,
  });
  const framingsCost = useQuery({
    queryKey: ['framings estimate', params, asked],
    queryFn: ({ signal }) => api(routes.estimateFramings, { params, body: { question: asked }, signal }),
    enabled: asked !== '',
    gcTime: 0,
    placeholderData: asked ? keepPreviousData : undefined,
  }).data;
  const suggest = useAction(routes.suggestFramings, {
    onSuccess: (reply) => onChange({ framings: reply.framings }),
  });
  return (
    <>
      <Text size="xs" c="dimmed" flex={1} role="status">
        {estimate.data ? describeEstimate(estimate.data) : 'The cost is estimated as you type.'}
      </Text>
      <Button
        size="compact-sm"
        variant="subtle"
        disabled={question.trim() === ''}
        loading={suggest.isPending}
        onClick={() => suggest.mutate({ params, body: { question } })}
      >
        Suggest framings
        {framingsCost && `, for about ${formatCost(framingsCost)}`}
      </Button>
    </>
  );
}

function TierSwitch({ settings, ...props }: Props & { settings: ModelSettings }): ReactNode {
  const tier = props.options.scorer ?? currentTier(settings);
  return (
    <Group gap="sm">
      <SegmentedControl
        aria-label="Score with"
        size="xs"
        value={tier}
        data={settings.tiers.map((value) => ({ value, label: tierLabel(value, settings.llmModel) }))}
        onChange={(scorer) => props.onChange({ scorer: scorer })}
      />
      {tier === 'llm' && <LlmNote {...props} />}
      {tier === 'local' && (
        <Text size="xs" c="dimmed" flex={1}>
          Free, and nothing leaves the server.
        </Text>
      )}
    </Group>
  );
}

/** Offers a choice once the workspace has a model, and says so while its default is not there yet. */
export function ScorerField(props: Props): ReactNode {
  const settings = useModelSettings().data;
  if (!settings) return null;
  const { state, doneBytes, totalBytes } = settings.local;
  return (
    <>
      {settings.tiers.length > 1 && <TierSwitch {...props} settings={settings} />}
      {currentTier(settings) !== settings.defaultTier && (
        <Text size="xs" c="var(--trail-text)">
          {describeStandIn(state)}{' '}
          {state === 'failed'
            ? 'An admin can try again under Models.'
            : `${formatPercent(doneBytes / totalBytes)} has arrived.`}
        </Text>
      )}
    </>
  );
}
