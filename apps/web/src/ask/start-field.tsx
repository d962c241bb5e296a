import { Select } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { uniqueById } from '../map/merge-graphs';
import { useCaseMap } from '../map/use-case-map';
import { shorten } from '../ui/format';

export function StartField({
  value,
  onChange,
}: {
  value: string | null;
  onChange: (id: string | null) => void;
}): ReactNode {
  const params = { ...useCase().params, fragmentId: value ?? '' };
  const chosen = useApi(routes.getFragment, { params }, { enabled: value !== null }).data?.fragment;
  const all = useCaseMap().data?.fragments ?? [];
  const choices = uniqueById([...(chosen ? [chosen] : []), ...all]).map(({ id, title, text }) => ({
    value: id,
    label: shorten([title, text].filter(Boolean).join(': '), 110),
  }));
  return (
    <Select
      label="Start fragment"
      description="Where the agents set out. Any fragment’s “Start here” button also sets it."
      placeholder="The best matches for the question"
      searchable
      clearable
      clearButtonProps={{ 'aria-label': 'Clear the start fragment' }}
      data={choices}
      value={value}
      onChange={onChange}
    />
  );
}
