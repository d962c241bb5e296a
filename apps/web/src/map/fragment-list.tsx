import { Button, Stack, Text, TextInput } from '@mantine/core';
import { IconFilter } from '@tabler/icons-react';
import type { CitedFragment } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { FragmentRow } from '../evidence/fragment-card';
import { useOpenFragment } from '../evidence/use-open-fragment';
import type { Layout } from './types';

const PAGE_SIZE = 50;

interface ListProps {
  fragments: CitedFragment[];
  layout?: Layout;
  noteOf?: (fragmentId: string) => string | undefined;
}

/** Everything on a map, for the keyboard and for screen readers. */
export function FragmentList({ fragments, layout, noteOf }: ListProps): ReactNode {
  const [, open] = useOpenFragment();
  const [filter, setFilter] = useState('');
  const [shown, setShown] = useState(PAGE_SIZE);
  const topicOf = (id: string): string | undefined =>
    layout?.clusters[layout.places.get(id)?.cluster ?? -1]?.label;
  const matches = fragments.filter(({ id, title, text }) =>
    [topicOf(id), title, text].join(' ').toLowerCase().includes(filter.toLowerCase()),
  );
  return (
    <Stack gap="xs">
      <TextInput
        aria-label="Filter fragments"
        placeholder="Filter by words or topic"
        leftSection={<IconFilter size={15} />}
        value={filter}
        onChange={(event) => setFilter(event.currentTarget.value)}
      />
      <Stack gap={0} mx={-10}>
        {matches.slice(0, shown).map((fragment) => (
          <FragmentRow
            key={fragment.id}
            fragment={fragment}
            note={[noteOf?.(fragment.id), topicOf(fragment.id)].filter(Boolean).join(' · ')}
            onClick={() => open(fragment.id)}
          />
        ))}
      </Stack>
      {matches.length === 0 && (
        <Text size="sm" c="dimmed">
          Nothing on this map holds those words.
        </Text>
      )}
      {matches.length > shown && (
        <Button variant="subtle" onClick={() => setShown(shown + PAGE_SIZE)}>
          Show more
        </Button>
      )}
    </Stack>
  );
}
