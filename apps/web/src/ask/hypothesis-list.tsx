import { Anchor, Box, Button, Divider, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { IconPlayerPlayFilled } from '@tabler/icons-react';
import { isSameWording, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { HypothesisControls } from '../hypotheses/hypothesis-controls';
import { formatMoment } from '../ui/format';
import { Term } from '../ui/term';

export function HypothesisList({
  disabled,
  onRun,
}: {
  disabled: boolean;
  onRun: (hypothesisId: string) => void;
}): ReactNode {
  const { params, path, state, canWrite } = useCase();
  const runs = useApi(routes.listRuns, { params }).data?.items ?? [];
  if (state.hypotheses.length === 0) return null;
  return (
    <Stack component="section" aria-label="Hypotheses" gap="xs">
      <Title order={2}>Hypotheses</Title>
      <Paper>
        {state.hypotheses.map(({ id, text, framings }, index) => {
          const latest = runs.find((run) => run.hypothesisId === id && run.parentRunId === null);
          return (
            <div key={id}>
              {index > 0 && <Divider color="var(--line)" />}
              <Group p="md" wrap="nowrap" align="flex-start">
                <Text size="sm" fw={700} c="dimmed" w={28}>
                  H{index + 1}
                </Text>
                <Box flex={1} miw={0} style={{ overflowWrap: 'anywhere' }}>
                  <Text size="sm" fw={550} id={id} dir="auto">
                    {text}
                  </Text>
                  {framings.length > 0 && (
                    <Text size="xs" c="dimmed" mt={2}>
                      <Term name="framing">Framings</Term>: {framings.join(' · ')}
                    </Text>
                  )}
                  {latest && (
                    <Anchor component={Link} to={`${path}/runs/${latest.id}`} size="xs">
                      Latest run: {latest.author.name}, {formatMoment(latest.createdAt)}
                      {!isSameWording(latest.request.question, text) && ', on earlier words'}
                    </Anchor>
                  )}
                </Box>
                <HypothesisControls hypothesis={state.hypotheses[index]} />
                {canWrite && (
                  <Button
                    variant="light"
                    size="xs"
                    leftSection={<IconPlayerPlayFilled size={12} />}
                    aria-describedby={id}
                    disabled={disabled}
                    onClick={() => onRun(id)}
                  >
                    Run
                  </Button>
                )}
              </Group>
            </div>
          );
        })}
      </Paper>
    </Stack>
  );
}
