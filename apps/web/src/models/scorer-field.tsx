import { Button, Group, SegmentedControl, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { describeEstimate, formatCost, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useAction, useApi } from '../api/hooks';
import { useCase, useWorkspace } from '../app/scope';
import type { AskProps } from '../app/shared-props';
import { tierLabel } from './tier-label';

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

/** Shown once the workspace has a model to choose. */
export function ScorerField(props: Props): ReactNode {
  const settings = useApi(routes.getModelSettings, { params: useWorkspace().params }).data;
  if (!settings || settings.tiers.length === 1) return null;
  const tier = props.options.scorer ?? settings.defaultTier;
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
          Free, and nothing leaves the server. The first run reads all new evidence, which takes longer.
        </Text>
      )}
    </Group>
  );
}
