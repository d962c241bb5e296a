import { Button, Checkbox, Group, Paper, Stack, Text, Textarea } from '@mantine/core';
import { IconArrowRight, IconChevronDown, IconChevronUp, IconFiles } from '@tabler/icons-react';
import { routes, scopeFault, type StartRun } from '@trails/contracts';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { DropArea } from '../evidence/drop-area';
import { EvidenceSummary, IntakeStatus } from '../evidence/intake-status';
import { useUpload } from '../evidence/uploads';
import { InactiveLists } from '../hypotheses/inactive-lists';
import { ScorerField } from '../models/scorer-field';
import { useEstimateFirst } from '../models/use-estimate-first';
import { useWatchRun } from '../runs/use-run';
import { Page } from '../ui/page';
import { Empty, ErrorAlert } from '../ui/states';
import { HypothesisList } from './hypothesis-list';
import { RunOptions } from './run-options';

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function AskForm(): ReactNode {
  const { params, canWrite } = useCase();
  const [search] = useSearchParams();
  const [start, within] = [search.get('start') ?? undefined, search.get('within')];
  const carried = useLocation().state as { question?: string } | null;
  const [question, setQuestion] = useState(carried?.question ?? '');
  const [options, setOptions] = useState<Partial<StartRun>>({
    start,
    scope: within ? { q: within } : undefined,
  });
  const [optionsShown, setOptionsShown] = useState(start !== undefined || within !== null);
  const run = useAction(routes.startRun, { onSuccess: useWatchRun(), inlineError: true });
  const saved = useEstimateFirst((body) => run.mutate({ params, body }));
  const { settled, total } = useUpload(params.caseId);
  const fault = scopeFault(options.scope);
  // A run waits for the files that the server has, but cannot know of those still to be sent.
  const blocked = settled < total || fault !== undefined || run.isPending || saved.isPending;
  const changeOptions = (change: Partial<StartRun>): void => setOptions((last) => ({ ...last, ...change }));
  return (
    <>
      {canWrite && (
        <Paper
          component="form"
          p="lg"
          shadow="xs"
          onSubmit={(event) => {
            event.preventDefault();
            if (!blocked) run.mutate({ params, body: { ...options, question } });
          }}
        >
          <Stack gap="sm">
            <Textarea
              label="Ask a question, or state a theory"
              placeholder="Use the names and words that your documents would use"
              size="md"
              autosize
              minRows={2}
              maxLength={2000}
              required
              value={question}
              onChange={(event) => setQuestion(event.currentTarget.value)}
              onKeyDown={submitOnEnter}
              styles={{ label: { font: '600 1.2rem var(--mantine-font-family-headings)', marginBottom: 10 } }}
            />
            <Checkbox
              size="xs"
              label="This is a theory: weigh it against the others"
              checked={options.asHypothesis ?? false}
              onChange={(event) => changeOptions({ asHypothesis: event.currentTarget.checked })}
            />
            <ScorerField
              question={question}
              options={options}
              onChange={(change) => {
                changeOptions(change);
                if (change.framings) setOptionsShown(true);
              }}
            />
            {(optionsShown || fault) && <RunOptions options={options} onChange={changeOptions} />}
            <ErrorAlert error={run.error} />
            <Group justify="space-between">
              <Button
                variant="subtle"
                color="gray"
                size="compact-sm"
                aria-expanded={optionsShown}
                rightSection={optionsShown ? <IconChevronUp size={14} /> : <IconChevronDown size={14} />}
                onClick={() => setOptionsShown(!optionsShown)}
              >
                Options
              </Button>
              <Text size="xs" c="dimmed" flex={1} ta="right">
                <EvidenceSummary />
              </Text>
              <Button
                type="submit"
                rightSection={<IconArrowRight size={16} />}
                disabled={settled < total || fault !== undefined}
                loading={run.isPending}
              >
                Find the chain
              </Button>
            </Group>
          </Stack>
        </Paper>
      )}
      <HypothesisList
        disabled={blocked}
        onRun={(hypothesisId) => saved.begin({ ...options, hypothesisId })}
      />
      <InactiveLists />
      {saved.dialog}
    </>
  );
}

export default function AskPage(): ReactNode {
  const { state, canWrite } = useCase();
  const hasEvidence = state.fragmentCount > 0 || state.documentCounts.pending > 0;
  return (
    <Page title={state.title} description={state.description}>
      {!hasEvidence && (canWrite ? <DropArea roomy /> : <Empty icon={IconFiles} title="No evidence yet" />)}
      {!hasEvidence && state.documentCounts.failed > 0 && (
        <Text size="sm">
          <EvidenceSummary />
        </Text>
      )}
      {hasEvidence && <AskForm />}
      {/* Last, so that its coming and going moves no button. */}
      <IntakeStatus />
    </Page>
  );
}
