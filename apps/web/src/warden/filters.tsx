import { Select, type SelectProps, SimpleGrid, TextInput } from '@mantine/core';
import { type AuditFilters, type LedgerQuery, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { useCaseChoices } from '../cases/use-case-choices';
import { momentOf } from '../ui/format';
import { type Choice, CHOICES_SHOWN, ServerSelect, WHILE_TYPING } from '../ui/server-select';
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

function useEverKnown(q: string): AuditFilters | undefined {
  const request = { params: useWorkspace().params, query: { q, limit: CHOICES_SHOWN } };
  return useApi(routes.getAuditFilters, request, WHILE_TYPING).data;
}

function useCases(q: string): Choice[] | undefined {
  const deleted = useEverKnown(q)?.deletedCases ?? [];
  const present = useCaseChoices(q);
  return present?.concat(
    deleted
      .filter(({ id }) => !present.some(({ value }) => value === id))
      .map(({ id, title }) => ({ value: id, label: `${title} (deleted)` })),
  );
}

function usePeople(q: string): Choice[] | undefined {
  return useEverKnown(q)?.people.map(({ id, name, email, hasLeft }) => ({
    value: id,
    label: `${name} (${email}${hasLeft ? ', has left' : ''})`,
  }));
}

/** `children` are the page's own fields. */
export function FilterFields({ children }: { children: ReactNode }): ReactNode {
  const [caseId, setCaseId] = useUrlState('case');
  const [personId, setPersonId] = useUrlState('person');
  const picker = {
    placeholder: 'Any',
    clearable: true,
    comboboxProps: { width: 320, position: 'bottom-start' },
  } as const;
  return (
    <SimpleGrid cols={{ base: 2, sm: 5 }} spacing="xs">
      <ServerSelect label="Case" {...picker} useChoices={useCases} value={caseId} onChange={setCaseId} />
      <ServerSelect
        label="Person"
        {...picker}
        useChoices={usePeople}
        value={personId}
        onChange={setPersonId}
      />
      {children}
      <FilterInput name="from" label="From" type="date" />
      <FilterInput name="to" label="To" type="date" />
    </SimpleGrid>
  );
}
