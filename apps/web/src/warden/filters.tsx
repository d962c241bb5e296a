import { Group, Select, type SelectProps, TextInput } from '@mantine/core';
import { type LedgerQuery, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { momentOf } from '../ui/format';
import { useUrlState } from '../ui/use-url-state';

export type Filter = Omit<LedgerQuery, 'cursor' | 'limit'>;

/** The case, person and time that `FilterFields` keeps in the address. */
export function useFilter(): Omit<Filter, 'verdict'> {
  const [search] = useSearchParams();
  return {
    caseId: search.get('case') ?? undefined,
    personId: search.get('person') ?? undefined,
    from: momentOf(search.get('from'), '00:00'),
    to: momentOf(search.get('to'), '23:59:59.999'),
  };
}

export function FilterSelect({
  name,
  label,
  data,
}: {
  name: string;
  label: string;
  data: SelectProps['data'];
}): ReactNode {
  const [value, set] = useUrlState(name);
  return (
    <Select label={label} placeholder="Any" clearable searchable data={data} value={value} onChange={set} />
  );
}

export function FilterInput({
  name,
  ...input
}: {
  name: string;
  label: string;
  type?: 'date';
  placeholder?: string;
}): ReactNode {
  const [value, set] = useUrlState(name);
  return (
    <TextInput
      {...input}
      defaultValue={value ?? ''}
      onChange={(event) => set(event.currentTarget.value || null)}
    />
  );
}

/** `children` are the page's own fields. */
export function FilterFields({ children }: { children: ReactNode }): ReactNode {
  const { params } = useWorkspace();
  const { people = [], deletedCases = [] } = useApi(routes.getAuditFilters, { params }).data ?? {};
  const cases = [
    ...(useApi(routes.listCases, { params, query: { limit: 1000 } }).data?.items ?? []),
    ...deletedCases.map(({ id, title }) => ({ id, title: `${title} (deleted)` })),
  ];
  return (
    <Group grow align="flex-end">
      <FilterSelect
        name="case"
        label="Case"
        data={cases.map(({ id, title }) => ({ value: id, label: title }))}
      />
      <FilterSelect
        name="person"
        label="Person"
        data={people.map(({ id, name, email, hasLeft }) => ({
          value: id,
          label: `${name} (${email}${hasLeft ? ', has left' : ''})`,
        }))}
      />
      {children}
      <FilterInput name="from" label="From" type="date" />
      <FilterInput name="to" label="To" type="date" />
    </Group>
  );
}
