import { Checkbox, MultiSelect, SimpleGrid, TextInput } from '@mantine/core';
import { routes, type Scope, scopeFault } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import type { AskProps } from '../app/shared-props';
import { describeQueryFault } from '../explore/search-box';
import { CHOICES_SHOWN, showAll, WHILE_TYPING } from '../ui/server-select';
import { useTyped } from '../ui/use-typed';

export function ScopeFields({ options: { scope = {} }, onChange }: AskProps): ReactNode {
  const [q, setTyped] = useTyped();
  const sources = useApi(
    routes.listSources,
    { params: useCase().params, query: { q, limit: CHOICES_SHOWN } },
    WHILE_TYPING,
  );
  const change = (part: Scope): void => {
    const next = { ...scope, ...part };
    onChange({ scope: (next.from ?? next.to ?? next.sources ?? next.q) ? next : undefined });
  };
  return (
    <>
      <SimpleGrid cols={2}>
        <TextInput
          type="date"
          label="Evidence dated from"
          max={scope.to}
          value={scope.from ?? ''}
          onChange={(event) => change({ from: event.currentTarget.value || undefined })}
        />
        <TextInput
          type="date"
          label="Evidence dated until"
          min={scope.from}
          error={scopeFault(scope)}
          value={scope.to ?? ''}
          onChange={(event) => change({ to: event.currentTarget.value || undefined })}
        />
      </SimpleGrid>
      {(scope.from ?? scope.to) && (
        <Checkbox
          label="Keep evidence that has no date"
          checked={scope.includeUndated ?? false}
          onChange={(event) => change({ includeUndated: event.currentTarget.checked })}
        />
      )}
      <TextInput
        label="Only the hits of this search"
        placeholder="All the evidence"
        maxLength={2000}
        error={describeQueryFault(scope.q ?? '')}
        value={scope.q ?? ''}
        onChange={({ currentTarget: { value } }) => change({ q: value.trim() ? value : undefined })}
      />
      <MultiSelect
        label="Only these authors or outlets"
        placeholder={scope.sources ? undefined : 'All'}
        searchable
        filter={showAll}
        onSearchChange={setTyped}
        nothingFoundMessage={sources.data && 'Nothing matches'}
        data={sources.data?.items.map(({ source }) => source) ?? []}
        value={scope.sources ?? []}
        onChange={(chosen) => change({ sources: chosen.length > 0 ? chosen : undefined })}
      />
    </>
  );
}
