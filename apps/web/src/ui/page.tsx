import { Box, Group, Paper, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface FrameProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function PageTitle({ children }: { children: string }): ReactNode {
  return <title>{`${children} · Pheromone Trails`}</title>;
}

function Heading({ title, description, actions, order }: FrameProps & { order: 1 | 2 }): ReactNode {
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap" gap="xl">
      <Box miw={0}>
        <Title order={order} style={{ overflowWrap: 'anywhere' }}>
          {title}
        </Title>
        {description && (
          <Text c="dimmed" size="sm" mt={4} maw={720} component="div">
            {description}
          </Text>
        )}
      </Box>
      {actions && (
        <Group gap="xs" wrap="nowrap" flex="none">
          {actions}
        </Group>
      )}
    </Group>
  );
}

/** The frame of an ordinary page. */
export function Page({ children, wide, ...heading }: FrameProps & { wide?: boolean }): ReactNode {
  return (
    <Stack gap="lg" px={36} py={32} mx="auto" maw={wide ? 1500 : 1072}>
      <PageTitle>{heading.title}</PageTitle>
      <Heading order={1} {...heading} />
      {children}
    </Stack>
  );
}

/** A titled card within a page. */
export function Section({ children, ...heading }: FrameProps): ReactNode {
  return (
    <Paper component="section" aria-label={heading.title} p="lg">
      <Stack gap="md">
        <Heading order={2} {...heading} />
        {children}
      </Stack>
    </Paper>
  );
}
