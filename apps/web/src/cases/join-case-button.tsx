import { Button, Text } from '@mantine/core';
import { type Case, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAccount, useWorkspace } from '../app/scope';
import { ConfirmDialog } from '../ui/dialogs';

export function JoinCaseButton({ item }: { item: Case }): ReactNode {
  const { params, canAdminister } = useWorkspace();
  const userId = useAccount().id;
  const [asking, setAsking] = useState(false);
  if (!canAdminister) {
    return (
      <Text size="sm" c="dimmed">
        Not a member
      </Text>
    );
  }
  const join = (): Promise<unknown> =>
    api(routes.setCaseMember, { params: { ...params, caseId: item.id, userId }, body: { role: 'analyst' } });
  return (
    <>
      <Button size="compact-sm" variant="default" onClick={() => setAsking(true)}>
        Join
      </Button>
      {asking && (
        <ConfirmDialog
          title="Join this case?"
          submitLabel="Join as an analyst"
          onConfirm={join}
          onClose={() => setAsking(false)}
        >
          You will be able to read the evidence of “{item.title}”. Joining is logged, and the case’s members
          will see you.
        </ConfirmDialog>
      )}
    </>
  );
}
