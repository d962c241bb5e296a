import { Accordion, Group, Stack, Text } from '@mantine/core';
import { type HypothesisState, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { PagedList } from '../ui/paged';
import { ActivateButton } from './activate-button';

function Shelf({ state, title }: { state: HypothesisState; title: string }): ReactNode {
  const paged = usePaged(routes.listHypotheses, { params: useCase().params, query: { state, limit: 20 } });
  if (paged.items.length === 0) return null;
  return (
    <Accordion.Item value={state}>
      <Accordion.Control>
        <Text span size="sm" fw={550}>
          {title} ({paged.items.length}
          {paged.query.hasNextPage && '+'})
        </Text>
      </Accordion.Control>
      <Accordion.Panel>
        <Stack gap="xs">
          <PagedList paged={paged} empty={null}>
            {(items) =>
              items.map((hypothesis) => (
                <Group key={hypothesis.id} wrap="nowrap" align="flex-start">
                  <Text
                    id={hypothesis.id}
                    size="sm"
                    flex={1}
                    miw={0}
                    dir="auto"
                    style={{ overflowWrap: 'anywhere' }}
                  >
                    {hypothesis.text}
                  </Text>
                  <ActivateButton hypothesis={hypothesis} />
                </Group>
              ))
            }
          </PagedList>
        </Stack>
      </Accordion.Panel>
    </Accordion.Item>
  );
}

/** What has runs and marks of its own, and no column in the matrix. */
export function InactiveLists(): ReactNode {
  return (
    <Accordion multiple chevronPosition="left">
      <Shelf state="question" title="Questions asked" />
      <Shelf state="archived" title="Archived hypotheses" />
    </Accordion>
  );
}
