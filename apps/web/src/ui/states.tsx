import { Alert, Button, Loader, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { type Icon, IconAlertCircle, IconCloudOff, IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { messageOf, statusOf } from '../api/client';

/** It fades in late, so that a quick reply makes no flicker. */
export function Loading({ label }: { label?: string }): ReactNode {
  return (
    <Stack className="late" align="center" gap={0} py={72} role="status" aria-label={label ?? 'Loading'}>
      <Loader type="dots" color="gray.5" />
      <Text size="sm" c="dimmed">
        {label}
      </Text>
    </Stack>
  );
}

interface EmptyProps {
  icon: Icon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: EmptyIcon, title, children, action }: EmptyProps): ReactNode {
  return (
    <Stack align="center" gap="xs" py={56} px="lg" mx="auto" maw={480} ta="center">
      <ThemeIcon size={48} radius="xl" variant="light" color="gray">
        <EmptyIcon size={24} stroke={1.5} aria-hidden />
      </ThemeIcon>
      <Title order={2}>{title}</Title>
      <Text c="dimmed" size="sm" component="div">
        {children}
      </Text>
      {action}
    </Stack>
  );
}

/** A refusal inside a form. Shows nothing without an error. */
export function ErrorAlert({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <Alert color="red" icon={<IconAlertCircle />} role="alert" p="sm">
      {messageOf(error)}
    </Alert>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  /** Says what takes the time, where it may be long. */
  label?: string;
  children: (data: Data) => ReactNode;
}

/** Shows a query's loading and error states. What was loaded stays through an outage, but not a refusal. */
export function Loaded<Data>({
  query: { data, error, refetch },
  label,
  children,
}: LoadedProps<Data>): ReactNode {
  if ([403, 404].includes(statusOf(error) ?? 0)) {
    return (
      <Empty icon={IconLock} title="Not available to you">
        {messageOf(error)}
      </Empty>
    );
  }
  if (data !== undefined) return children(data);
  if (!error) return <Loading label={label} />;
  const retry = (
    <Button variant="default" onClick={() => void refetch()}>
      Try again
    </Button>
  );
  return (
    <Empty icon={IconCloudOff} title="This could not be loaded" action={retry}>
      {messageOf(error)}
    </Empty>
  );
}
