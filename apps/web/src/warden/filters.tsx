import { Group, Select, TextInput } from '@mantine/core';
import { type LedgerQuery, routes, verdictSchema } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { momentOf } from '../ui/format';
import { useUrlState } from '../ui/use-url-state';

export type Filter = Omit<LedgerQuery, 'cursor' | 'limit'>;

const PICK = { placeholder: 'Any', clearable: true, searchable: true };

/** Case, person, verdict and time, kept in the address. */
export function useFilter(): [Filter, ReactNode] {
  const { params } = useWorkspace();
  const [caseId, setCaseId] = useUrlState('case');
  const [personId, setPersonId] = useUrlState('person');
  const [verdict, setVerdict] = useUrlState('verdict');
  const [from, setFrom] = useUrlState('from');
  const [to, setTo] = useUrlState('to');
  const people = useApi(routes.listWorkspaceMembers, { params, query: { limit: 1000 } }).data?.items ?? [];
  const cases = useApi(routes.listCases, { params, query: { limit: 1000 } }).data?.items ?? [];
  const filter = {
    caseId: caseId ?? undefined,
    personId: personId ?? undefined,
    verdict: verdictSchema.safeParse(verdict).data,
    from: momentOf(from, '00:00'),
    to: momentOf(to, '23:59:59.999'),
  };
  const day = (label: string, value: string | null, set: (value: string | null) => void): ReactNode => (
    <TextInput
      label={label}
      type="date"
      defaultValue={value ?? ''}
      onChange={(event) => set(event.currentTarget.value || null)}
    />
  );
  const fields = (
    <Group grow align="flex-end">
      <Select
        label="Case"
        {...PICK}
        data={cases.map(({ id, title }) => ({ value: id, label: title }))}
        value={caseId}
        onChange={setCaseId}
      />
      <Select
        label="Person"
        {...PICK}
        data={people.map(({ id, name }) => ({ value: id, label: name }))}
        value={personId}
        onChange={setPersonId}
      />
      <Select label="Verdict" {...PICK} data={verdictSchema.options} value={verdict} onChange={setVerdict} />
      {day('From', from, setFrom)}
      {day('To', to, setTo)}
    </Group>
  );
  return [filter, fields];
}
