import { Alert, Anchor, Divider, Group, SegmentedControl, Stack, Text, Title } from '@mantine/core';
import { useDidUpdate } from '@mantine/hooks';
import { type Corridor, inQuotes, type RunDetail } from '@trails/contracts';
import { type ReactNode, useRef } from 'react';
import { AnswerPanel } from '../answer/answer-panel';
import { WarmthNotice } from '../commons/warmth-notice';
import { ScopeNotice } from '../corrections/scope-notice';
import type { Layout } from '../map/types';
import { ScoringNotice } from '../models/scoring-notice';
import { AskAnotherWay } from '../runs/ask-another-way';
import { fragmentOf, hasSetOut } from '../runs/run-facts';
import { CorridorComments } from '../teamwork/corridor-comments';
import { count, formatScore } from '../ui/format';
import { Term } from '../ui/term';
import { RevertedNotice } from '../warden/reverted-notice';
import { WhatIfNotice } from '../what-if/what-if-notice';
import { Chain } from './chain';
import { ContraryList, useObjections } from './contrary-list';
import { OtherCorridors } from './other-corridors';
import { SupportBadge } from './support-badge';
import { useChosenCorridor } from './use-chosen-corridor';

function Summary({ run, corridor }: { run: RunDetail; corridor: Corridor }): ReactNode {
  const fragments = corridor.steps.map(({ fragmentId }) => fragmentOf(run, fragmentId));
  const documents = new Set(fragments.map(({ documentId }) => documentId));
  const sources = new Set(fragments.map(({ source, documentId }) => source ?? documentId));
  const contrary = useObjections(run, corridor).direct;
  // An answer says itself what is missing.
  const unmatchedTerms = run.result?.answer ? [] : (run.result?.unmatchedTerms ?? []);
  return (
    <Text size="xs" c="dimmed">
      {count(corridor.steps.length, 'fragment')} from{' '}
      {sources.size > documents.size ? count(sources.size, 'source') : count(documents.size, 'document')},
      scoring {formatScore(corridor.score)}. This ranks the strength of a path, not its truth.{' '}
      {unmatchedTerms.length > 0 &&
        `No fragment ${run.request.scope ? 'within its limits ' : ''}holds ${inQuotes(unmatchedTerms)}. `}
      {contrary.length > 0 && (
        <Anchor
          component="button"
          inherit
          c="var(--against)"
          underline="always"
          onClick={() => document.querySelector('[data-contrary]')?.scrollIntoView({ behavior: 'smooth' })}
        >
          {count(contrary.length, 'piece')} of contrary evidence
        </Anchor>
      )}
    </Text>
  );
}

interface PanelProps {
  run: RunDetail;
  layout?: Layout;
}

function ChosenCorridor({ run, layout }: PanelProps): ReactNode {
  const { corridors, corridor, rank, choose } = useChosenCorridor(run);
  const panel = useRef<HTMLDivElement>(null);
  // Another corridor is read from its start, wherever the last one was left.
  useDidUpdate(() => void panel.current?.scrollIntoView(), [rank]);
  if (!corridor) {
    return (
      <Text size="sm" c="dimmed">
        No <Term name="corridor" /> yet: the agents have not moved.
      </Text>
    );
  }
  return (
    <Stack gap="md" ref={panel} style={{ scrollMarginTop: 16 }}>
      <Stack gap={6}>
        <Group justify="space-between" gap="xs">
          <Group gap="xs">
            <Title order={2} size="h3">
              {rank > 1 ? 'Runner-up' : run.status === 'finished' ? 'The corridor' : 'Best so far'}
            </Title>
            <SupportBadge support={corridor.support} />
          </Group>
          {corridors.length > 1 && (
            <SegmentedControl
              size="xs"
              aria-label="Corridor, by rank"
              data={corridors.map((_, index) => ({
                value: String(index + 1),
                label: index === 0 ? 'Best' : String(index + 1),
              }))}
              value={String(rank)}
              onChange={choose}
            />
          )}
        </Group>
        <Summary run={run} corridor={corridor} />
        {corridor.support === 'weak' && !run.result?.answer && (
          <Alert color="red" p="xs" role="note">
            Treat this as a lead only: it covers little of the question, or hangs on a weak link.
          </Alert>
        )}
      </Stack>

      <Chain run={run} corridor={corridor} layout={layout} />

      <Divider color="var(--line)" />
      <ContraryList run={run} corridor={corridor} />
      <OtherCorridors run={run} />
      <CorridorComments run={run} corridor={rank - 1} />
    </Stack>
  );
}

export function CorridorPanel({ run, layout }: PanelProps): ReactNode {
  return (
    <Stack gap="md">
      <AnswerPanel run={run}>
        <ScoringNotice run={run} />
        <WhatIfNotice run={run} />
        <ScopeNotice run={run} />
        <WarmthNotice run={run} />
        <RevertedNotice run={run} />
      </AnswerPanel>
      <Divider color="var(--line)" />
      {hasSetOut(run) && run.result?.answer?.status === 'not-found' ? (
        <>
          <ContraryList run={run} />
          <Group>
            <AskAnotherWay run={run} />
          </Group>
        </>
      ) : (
        <ChosenCorridor run={run} layout={layout} />
      )}
    </Stack>
  );
}
