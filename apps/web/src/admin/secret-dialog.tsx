import { Button, CopyButton, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatMoment } from '../ui/format';

export interface Secret {
  title: string;
  label: string;
  value: string;
  advice: string;
}

export function linkSecret(
  title: string,
  recipient: string,
  link: { url: string; expiresAt: string },
): Secret {
  const advice = `Send it to ${recipient} yourself: the server sends no e-mail. It works once, for whoever holds it, until ${formatMoment(link.expiresAt)}.`;
  return { title, label: 'Link', value: link.url, advice };
}

/** Shows a link or token that the server keeps only the hash of. */
export function SecretDialog({ secret, onClose }: { secret: Secret; onClose: () => void }): ReactNode {
  return (
    <Modal opened onClose={onClose} title={secret.title} size="lg" closeOnClickOutside={false}>
      <Stack>
        <Text size="sm">{secret.advice} It is shown only now.</Text>
        <TextInput
          label={secret.label}
          readOnly
          data-autofocus
          value={secret.value}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Group justify="flex-end" gap="xs">
          {/* Without TLS, browsers keep the clipboard from the page. */}
          {isSecureContext && (
            <CopyButton value={secret.value}>
              {({ copied, copy }) => (
                <Button variant="default" onClick={copy}>
                  {copied ? 'Copied' : 'Copy'}
                </Button>
              )}
            </CopyButton>
          )}
          <Button onClick={onClose}>Done</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
