import { Group, Paper, Stack, Text } from '@mantine/core';
import { type Dispute, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { Citation } from '../evidence/fragment-card';
import { Quotation } from '../evidence/quotation';
import { shorten } from '../ui/format';
import { Section } from '../ui/page';
import { PagedList } from '../ui/paged';
import { changesMarks, MarkButtons } from './mark-buttons';

function DisputeCard({ hypothesis, target, targetId, fragments }: Dispute): ReactNode {
  return (
    <Paper component="article" p="sm">
      <Stack gap={5}>
        <Text size="xs" fw={600} c="var(--trail-text)">
          {target === 'link' ? 'The link between these two, under' : 'Under'}: {shorten(hypothesis.text, 200)}
        </Text>
        {fragments.map((fragment) => (
          <div key={fragment.id}>
            <Quotation fragment={fragment} terms={[]} />
            <Citation fragment={fragment} />
          </div>
        ))}
        <Group gap={2} ml={-4}>
          <MarkButtons hypothesisId={hypothesis.id} target={target} targetId={targetId} />
        </Group>
      </Stack>
    </Paper>
  );
}

export function DisputesSection(): ReactNode {
  const { params } = useCase();
  const options = { refreshOn: changesMarks };
  const disputes = usePaged(routes.listDisputes, { params, query: { limit: 10 } }, options);
  return (
    <Section
      title="Disputes"
      description="Where people’s marks oppose each other. Each person’s own mark decides their own runs. For everyone else, a rejection cancels a keep."
    >
      <PagedList
        paged={disputes}
        empty={
          <Text size="sm" c="dimmed">
            No marks are disputed.
          </Text>
        }
      >
        {(items) => items.map((dispute) => <DisputeCard key={dispute.id} {...dispute} />)}
      </PagedList>
    </Section>
  );
}
