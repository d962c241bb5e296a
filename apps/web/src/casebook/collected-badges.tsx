import { Badge, Group } from '@mantine/core';
import type { Collected } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useCase } from '../app/scope';
import { MARKS } from '../commons/mark-buttons';
import { count } from '../ui/format';

/** What the team has made of a fragment, in a line under its actions. */
export function CollectedBadges({ tags, quoteCount, stances }: Omit<Collected, 'entryId'>): ReactNode {
  const judged = useCase().state.hypotheses.flatMap(({ id, text }, index) => {
    const current = stances.filter(({ hypothesisId, outdated }) => hypothesisId === id && !outdated);
    return [...new Set(current.map(({ label }) => label))].map((label) => (
      <Badge key={`${id} ${label}`} size="sm" color={MARKS[label].color} title={text}>
        {MARKS[label].name} H{index + 1}
      </Badge>
    ));
  });
  if (judged.length + tags.length + quoteCount === 0) return null;
  return (
    <Group gap={4} w="100%" pl={4} mt={2} style={{ order: 1 }}>
      {judged}
      {tags.map((tag) => (
        <Badge key={tag} size="sm" color="gray" maw="100%">
          #{tag}
        </Badge>
      ))}
      {quoteCount > 0 && (
        <Badge size="sm" color="amber">
          {count(quoteCount, 'quotation')} saved
        </Badge>
      )}
    </Group>
  );
}
