import { Group, Select } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type CaseEvent, describePeriod, type MessageFilter, type Party, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { useSpan } from '../chronology/period-bars';
import { SearchBox, useSearchWords } from '../explore/search-box';
import { uniqueById } from '../map/merge-graphs';
import { useTyped } from '../ui/use-typed';
import { useUrlState } from '../ui/use-url-state';

const ROLES = { from: ['From', 'sender'], to: ['To', 'recipient'], with: ['From or to', 'either'] } as const;
const AUDIENCES = [
  { value: '1', label: 'One recipient' },
  { value: '5', label: 'Up to 5 recipients' },
  { value: '20', label: 'Up to 20 recipients' },
];

export const changesMessages = ({ type }: CaseEvent): boolean => /^(document|entit)/.test(type);

export function describeSeen({ first, last }: { first: string | null; last: string | null }): string {
  return first && last ? [...new Set([first, last].map(describePeriod))].join(' to ') : 'No date';
}

export function useMessageFilter(): MessageFilter {
  const [search] = useSearchParams();
  const [from, to, either] = Object.keys(ROLES).map((name) => search.get(name) ?? undefined);
  const maxRecipients = Number(search.get('maxRecipients')) || undefined;
  return { q: useSearchWords(), ...useSpan(), from, to, with: either, maxRecipients };
}

function PartySelect({ name, chosen }: { name: keyof typeof ROLES; chosen?: Party }): ReactNode {
  const [label, role] = ROLES[name];
  const [value, setValue] = useUrlState(name);
  const [typed, setTyped] = useTyped();
  const query = { role, name: typed === chosen?.label ? '' : typed, limit: 30 };
  const found = useApi(
    routes.listCorrespondents,
    { params: useCase().params, query },
    { placeholderData: keepPreviousData, refreshOn: changesMessages },
  );
  const choices = uniqueById<Party>([...(chosen ? [chosen] : []), ...(found.data?.items ?? [])]);
  return (
    <Select
      aria-label={label}
      placeholder={label}
      flex="1 1 140px"
      searchable
      clearable
      clearButtonProps={{ 'aria-label': `Clear ${label}` }}
      comboboxProps={{ width: 280, position: 'bottom-start' }}
      nothingFoundMessage={found.isSuccess && 'Nobody is named so'}
      data={choices.map((party) => ({ value: party.id, label: party.label }))}
      filter={({ options }) => options}
      value={chosen?.id ?? value}
      onChange={setValue}
      onSearchChange={setTyped}
    />
  );
}

export function MessageFilters({
  chosen,
}: {
  chosen?: Partial<Record<keyof typeof ROLES, Party>>;
}): ReactNode {
  const [most, setMost] = useUrlState('maxRecipients');
  return (
    <Group gap="xs">
      <SearchBox label="Filter by words" width={220} />
      {(['from', 'to', 'with'] as const).map((name) => (
        <PartySelect key={name} name={name} chosen={chosen?.[name]} />
      ))}
      <Select
        aria-label="Number of recipients"
        placeholder="Any audience"
        w={185}
        clearable
        clearButtonProps={{ 'aria-label': 'Any audience' }}
        data={AUDIENCES}
        value={most}
        onChange={setMost}
      />
    </Group>
  );
}
