import { Anchor, Button, Stack, Text, Title } from '@mantine/core';
import { formatCost, offeredCorridors, routes, type RunDetail, type RunNarrative } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction, useApi } from '../api/hooks';
import { useCase, useWorkspace } from '../app/scope';
import { ErrorAlert, Loaded } from '../ui/states';

interface Props {
  run: RunDetail;
  onOpen: (fragmentId: string) => void;
}

function Told({ run, narrative, onOpen }: Props & { narrative: RunNarrative }): ReactNode {
  const steps = run.result?.corridors[0].steps.map(({ fragmentId }) => fragmentId) ?? [];
  const contrary = [...new Set(run.result?.contrary.map(({ fragmentId }) => fragmentId))];
  const nameOf = (id: string): string =>
    steps.includes(id) ? `step ${steps.indexOf(id) + 1}` : `contrary ${contrary.indexOf(id) + 1}`;
  const parts = {
    '': narrative.account,
    'Against it. ': narrative.contrary,
    'Weakest link. ': [narrative.weakestLink],
  };
  return (
    <>
      {Object.entries(parts)
        .filter(([, sentences]) => sentences.length > 0)
        .map(([lead, sentences]) => (
          <Text key={lead} size="sm" dir="auto">
            <b>{lead}</b>
            {sentences.map(({ text, fragmentIds }, at) => (
              <span key={at}>
                {text}{' '}
                {fragmentIds.map((id) => (
                  <Anchor key={id} component="button" size="xs" mr={4} onClick={() => onOpen(id)}>
                    [{nameOf(id)}]
                  </Anchor>
                ))}
              </span>
            ))}
          </Text>
        ))}
      <Text size="xs" c="dimmed">
        Written by {narrative.model} for {formatCost(narrative)}. Its citations point into this run, but it
        can misread them: check each against its source.
      </Text>
    </>
  );
}

function Offer({ run }: { run: RunDetail }): ReactNode {
  const { params, canWrite } = useCase();
  const model = useApi(routes.getModelSettings, { params: useWorkspace().params }).data?.llmModel;
  const write = useAction(routes.writeNarrative, { inlineError: true });
  const request = { params: { ...params, runId: run.id } };
  const isTellable = run.status === 'finished' && offeredCorridors(run.result).length > 0;
  const estimate = useApi(routes.estimateNarrative, request, {
    enabled: Boolean(model) && canWrite && isTellable,
  }).data;
  return (
    <>
      <Text size="sm" c="dimmed">
        A language model can tell the corridor in words, with citations, the contrary evidence and its weakest
        link.
        {!model && ' An admin chooses one under Models.'}
      </Text>
      <ErrorAlert error={write.error} />
      {model && canWrite && (
        <Button
          variant="default"
          disabled={!isTellable}
          loading={write.isPending}
          onClick={() => write.mutate(request)}
        >
          Write it with {model}
          {estimate && `, for about ${formatCost(estimate)}`}
        </Button>
      )}
    </>
  );
}

export function NarrativeSection({ run, onOpen }: Props): ReactNode {
  const query = useApi(routes.getNarrative, { params: { ...useCase().params, runId: run.id } });
  return (
    <Stack gap="xs" component="section" aria-label="Narrative">
      <Title order={2}>Narrative</Title>
      <Loaded query={query}>
        {({ narrative }) =>
          narrative ? <Told run={run} narrative={narrative} onOpen={onOpen} /> : <Offer run={run} />
        }
      </Loaded>
    </Stack>
  );
}
