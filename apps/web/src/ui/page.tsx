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
    <Group justify="space-between" align="flex-start" gap="sm" style={{ columnGap: 32 }}>
      <Box miw={0} flex="1 1 260px">
        <Title order={order} style={{ overflowWrap: 'anywhere' }}>
          {title}
        </Title>
        {description && (
          <Text c="dimmed" size="sm" mt={4} maw={720} component="div">
            {description}
          </Text>
        )}
      </Box>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

/** The frame of an ordinary page. */
export function Page({ children, wide, ...heading }: FrameProps & { wide?: boolean }): ReactNode {
  return (
    <Stack
      gap="lg"
      px={{ base: 14, sm: 24, lg: 36 }}
      py={{ base: 18, sm: 32 }}
      mx="auto"
      maw={wide ? 1500 : 1072}
    >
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
