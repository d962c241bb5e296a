import { Select, type SelectProps } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type EntityRef, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { fullLabel } from '../entities/entity-links';
import { uniqueById } from '../map/merge-graphs';
import { useTyped } from '../ui/use-typed';

interface EntitySelectProps extends Omit<SelectProps, 'value' | 'onChange'> {
  value: EntityRef | null;
  onChange: (entity: EntityRef | null) => void;
}

export function EntitySelect({ value, onChange, ...select }: EntitySelectProps): ReactNode {
  const [typed, setTyped] = useTyped();
  const query = { q: typed === value?.label ? '' : typed, limit: 20 };
  const found = useApi(
    routes.listEntities,
    { params: useCase().params, query },
    { placeholderData: keepPreviousData },
  );
  const choices = uniqueById<EntityRef & { qualifier: string | null }>([...(found.data?.items ?? []), ...(value ? [{ ...value, qualifier: null }] : [])]);
  return (
    <Select
      searchable
      data={choices.map((entity) => ({ value: entity.id, label: fullLabel(entity) }))}
      filter={({ options }) => options}
      value={value?.id ?? null}
      onChange={(chosen) => onChange(choices.find(({ id }) => id === chosen) ?? null)}
      onSearchChange={setTyped}
      {...select}
    />
  );
}
