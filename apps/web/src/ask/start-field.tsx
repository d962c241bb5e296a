import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type CitedFragment, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { uniqueById } from '../map/merge-graphs';
import { shorten } from '../ui/format';

const TYPING_PAUSE_MS = 200;

const labelOf = ({ title, text }: CitedFragment): string =>
  shorten([title, text].filter(Boolean).join(': '), 110);

export function StartField({
  value,
  onChange,
}: {
  value: string | null;
  onChange: (id: string | null) => void;
}): ReactNode {
  const { params } = useCase();
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed.trim(), TYPING_PAUSE_MS);
  const chosen = useApi(
    routes.getFragment,
    { params: { ...params, fragmentId: value ?? '' } },
    { enabled: value !== null },
  ).data?.fragment;
  const searching = q !== '' && q !== (chosen && labelOf(chosen));
  const hits = useApi(routes.searchFragments, { params, query: { q, limit: 20 } }, { enabled: searching });
  const choices = uniqueById([...(chosen ? [chosen] : []), ...(hits.data?.items ?? [])]);
  return (
    <Select
      label="Start fragment"
      description="Where the agents set out. Type words from it, or use “Start here” on any fragment."
      placeholder="The best matches for the question"
      searchable
      clearable
      clearButtonProps={{ 'aria-label': 'Clear the start fragment' }}
      nothingFoundMessage={hits.isSuccess && 'No fragment holds these words'}
      data={choices.map((fragment) => ({ value: fragment.id, label: labelOf(fragment) }))}
      filter={({ options }) => options}
      value={value}
      onChange={onChange}
      onSearchChange={setTyped}
    />
  );
}
