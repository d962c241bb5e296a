import { Radio, Stack } from '@mantine/core';
import { routes, type Tier } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { Navigate, useLocation } from 'react-router';
import { useAction, useApi } from '../api/hooks';
import { TierChoice } from '../models/tier-choice';
import { Loaded } from '../ui/states';
import { Doorway } from './doorway';
import { NewAccountForm } from './new-account-form';
import { useEnter } from './use-enter';

export default function SetupPage(): ReactNode {
  const token = useLocation().hash.slice(1);
  const setup = useApi(routes.getSetup, {});
  const complete = useAction(routes.completeSetup, { onSuccess: useEnter(), inlineError: true });
  const [tier, setTier] = useState<Tier>('local');
  if (setup.data?.needed === false) return <Navigate to="/" replace />;
  if (!token) {
    return (
      <Doorway
        title="This link is incomplete"
        lead="Copy the whole link that the server printed, including the part after the # sign."
      />
    );
  }
  return (
    <Doorway
      title="Create the first account"
      lead="You will run this server and be the admin of its first workspace."
    >
      <Loaded query={setup}>
        {({ modelBytes }) => (
          <NewAccountForm
            action={complete}
            onSubmit={(values) => complete.mutate({ body: { ...values, token, onDevice: tier === 'local' } })}
          >
            <Radio.Group label="Answer questions with" value={tier} onChange={setTier}>
              <Stack gap="xs" mt={6}>
                <TierChoice tier="local" modelBytes={modelBytes} />
                <TierChoice tier="keyword" modelBytes={modelBytes} />
              </Stack>
            </Radio.Group>
          </NewAccountForm>
        )}
      </Loaded>
    </Doorway>
  );
}
