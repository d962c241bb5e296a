import { Box, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { RunProps } from '../app/shared-props';
import { FragmentRow } from '../evidence/fragment-card';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { fragmentOf } from '../runs/run-facts';
import { capitalise, formatScore } from '../ui/format';
import { Loaded } from '../ui/states';
import { NarrativeSection } from './narrative-section';
import { useJudgements } from './use-judgements';

export function ModelPanel({ run }: RunProps): ReactNode {
  const judgements = useJudgements(run);
  const [, openFragment] = useOpenFragment();
  return (
    <Stack>
      <NarrativeSection run={run} onOpen={openFragment} />
      <Title order={2}>Judgements</Title>
      {run.scoring.byModel === 0 ? (
        <Text size="sm" c="dimmed">
          No model judged this run, so every stance reads "unjudged".
        </Text>
      ) : (
        <Loaded query={judgements}>
          {(all) => (
            <Box mx={-10}>
              {all.map(({ fragmentId, relevance, stance }) => (
                <FragmentRow
                  key={fragmentId}
                  fragment={fragmentOf(run, fragmentId)}
                  note={
                    capitalise(stance) + (relevance === null ? '' : ` · relevance ${formatScore(relevance)}`)
                  }
                  onClick={() => openFragment(fragmentId)}
                />
              ))}
            </Box>
          )}
        </Loaded>
      )}
    </Stack>
  );
}
