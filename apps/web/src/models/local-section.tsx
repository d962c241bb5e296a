import { Alert, Badge, Button, Progress, Text } from '@mantine/core';
import { type ModelSettings, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { formatBytes } from '../ui/format';
import { Section } from '../ui/page';

export function LocalSection({ local }: { local: ModelSettings['local'] }): ReactNode {
  const { params } = useWorkspace();
  const change = useAction(routes.changeModelSettings);
  const { state, doneBytes, totalBytes, failure } = local;
  return (
    <Section
      title="On-device models"
      description={`Small open models for English, ${formatBytes(totalBytes)} from Hugging Face. They run on this server: they cost nothing, and no evidence leaves it. Their stances are leads to check: they miss much, and can be wrong.`}
      actions={
        <>
          {state === 'ready' && <Badge color="pine">Ready</Badge>}
          {state === 'failed' && (
            <Button
              disabled={change.isPending}
              onClick={() => change.mutate({ params, body: { local: true } })}
            >
              Try again
            </Button>
          )}
          <Button
            variant="default"
            disabled={change.isPending}
            onClick={() => change.mutate({ params, body: { local: false } })}
          >
            Turn off
          </Button>
        </>
      }
    >
      {state === 'downloading' && (
        <div>
          <Progress aria-label="Download" value={(100 * doneBytes) / totalBytes} animated />
          <Text size="xs" c="dimmed" mt={6}>
            {formatBytes(doneBytes)} of {formatBytes(totalBytes)}. Runs do not wait for it: keywords stand in,
            and say so.
          </Text>
        </div>
      )}
      {failure && (
        <Alert color="red" p="sm">
          {failure} Keywords stand in for them. On a server with no internet, an operator can put the files in
          TRAILS_MODELS_DIR.
        </Alert>
      )}
    </Section>
  );
}
