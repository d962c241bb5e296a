import { Group, Select, type SelectProps, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type EntityRef, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { fullLabel } from '../entities/entity-links';
import { uniqueById } from '../map/merge-graphs';
import { useTyped } from '../ui/use-typed';
import { TypeDot } from './line-list';
import { changesTies } from './use-chart';

interface EntitySelectProps extends Omit<SelectProps, 'value' | 'onChange'> {
  value: EntityRef | null;
  onChange: (entity: EntityRef | null) => void;
}

/** Picks one entity of the case by any of its spellings. */
export function EntitySelect({ value, onChange, ...select }: EntitySelectProps): ReactNode {
  const { params } = useCase();
  const [typed, setTyped] = useTyped();
  const q = typed === value?.label ? '' : typed;
  const found = useApi(
    routes.listEntities,
    { params, query: { q, limit: 20 } },
    { placeholderData: keepPreviousData, refreshOn: changesTies },
  );
  const offered = (found.data?.items ?? []).map(({ id, label, type, qualifier }) => ({
    id,
    type,
    label: fullLabel({ label, qualifier }),
  }));
  const choices = uniqueById([...offered, ...(value ? [value] : [])]);
  const choiceOf = (id: string | null): EntityRef | null => choices.find((each) => each.id === id) ?? null;
  return (
    <Select
      searchable
      nothingFoundMessage={found.isSuccess && !found.isFetching && 'No entity is spelled so'}
      data={choices.map(({ id, label }) => ({ value: id, label }))}
      filter={({ options }) => options}
      renderOption={({ option }) => (
        <Group gap={6} wrap="nowrap">
          <TypeDot type={choiceOf(option.value)!.type} />
          <Text inherit>{option.label}</Text>
        </Group>
      )}
      value={value?.id ?? null}
      onChange={(id) => onChange(choiceOf(id))}
      onSearchChange={setTyped}
      {...select}
    />
  );
}
