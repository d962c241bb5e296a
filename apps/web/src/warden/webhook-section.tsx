import { Alert, Button, Group, TextInput } from '@mantine/core';
import { routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { SecretDialog } from '../admin/secret-dialog';
import { useAction, useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { formatMoment } from '../ui/format';
import { Section } from '../ui/page';

const SECRET = {
  title: 'Webhook secret',
  label: 'Secret',
  advice: 'Give it to the receiver, which checks each message with any Standard Webhooks library.',
};

export function WebhookSection(): ReactNode {
  const { params } = useWorkspace();
  const webhook = useApi(routes.getWebhook, { params }).data;
  const [typed, setTyped] = useState<string | null>(null);
  const save = useAction(routes.setWebhook);
  const test = useAction(routes.testWebhook);
  const remove = useAction(routes.removeWebhook, { onSuccess: () => setTyped(null) });
  const url = typed ?? webhook?.url ?? '';
  return (
    <Section
      title="Webhook"
      description="Also sends each notice, signed, to an address of yours. It names no person, case or evidence."
    >
      <Group
        component="form"
        align="flex-end"
        gap="xs"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate({ params, body: { url } });
        }}
      >
        <TextInput
          label="URL"
          type="url"
          required
          flex={1}
          placeholder="https://"
          value={url}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Button type="submit" loading={save.isPending}>
          {webhook?.url ? 'Save with a new secret' : 'Save'}
        </Button>
        {webhook?.url && (
          <>
            <Button variant="default" loading={test.isPending} onClick={() => test.mutate({ params })}>
              Send a test
            </Button>
            <Button variant="default" loading={remove.isPending} onClick={() => remove.mutate({ params })}>
              Remove
            </Button>
          </>
        )}
      </Group>
      {webhook?.lastAttemptAt && (
        <Alert color={webhook.lastFailure ? 'red' : 'pine'} p="xs" role="status">
          Last attempt, {formatMoment(webhook.lastAttemptAt)}: {webhook.lastFailure ?? 'delivered.'}
        </Alert>
      )}
      {save.data && <SecretDialog secret={{ ...SECRET, value: save.data.secret }} onClose={save.reset} />}
    </Section>
  );
}
