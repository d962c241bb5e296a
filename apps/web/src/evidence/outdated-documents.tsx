import { Alert, Button, Group, Text } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { count } from '../ui/format';

export function OutdatedDocuments(): ReactNode {
  const { params, state, canWrite } = useCase();
  const reread = useAction(routes.rereadOutdated);
  if (state.outdatedDocumentCount === 0) return null;
  return (
    <Alert
      color="indigo"
      icon={<IconRefresh />}
      role="note"
      title={`An older reader read ${count(state.outdatedDocumentCount, 'document')}`}
    >
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm">
          Today’s readers and OCR languages may find more. Marks, comments and links follow their text, and
          old runs keep the old reading.
        </Text>
        {canWrite && (
          <Button size="xs" flex="none" loading={reread.isPending} onClick={() => reread.mutate({ params })}>
            Read all again
          </Button>
        )}
      </Group>
    </Alert>
  );
}
