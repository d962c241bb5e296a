import { Select, type SelectProps } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type CitedFragment, routes } from '@trails/contracts';
import { queryFault } from '@trails/graph/query';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { uniqueById } from '../map/merge-graphs';
import { shorten } from '../ui/format';
import { showAll } from '../ui/server-select';
import { useTyped } from '../ui/use-typed';
import { baseName } from './citation';

const labelOf = ({ title, documentName, text }: CitedFragment): string =>
  shorten(`${title ?? baseName(documentName)}: ${text}`, 130);

interface FragmentSelectProps extends Omit<SelectProps, 'value' | 'onChange'> {
  value: string | null;
  onChange: (fragmentId: string | null) => void;
  /** A fragment not to offer. */
  except?: string;
}

/** Picks one fragment of the case by words from it. */
export function FragmentSelect({ value, onChange, except, ...select }: FragmentSelectProps): ReactNode {
  const { params } = useCase();
  const [q, setTyped] = useTyped();
  const chosen = useApi(
    routes.getFragment,
    { params: { ...params, fragmentId: value ?? '' } },
    { enabled: value !== null },
  ).data?.fragment;
  const fault = queryFault(q);
  const searching = !fault && q !== '' && q !== (chosen && labelOf(chosen));
  const hits = useApi(
    routes.searchFragments,
    { params, query: { q, limit: 20 } },
    { enabled: searching, placeholderData: q ? keepPreviousData : undefined },
  );
  const choices = uniqueById([...(chosen ? [chosen] : []), ...(hits.data?.items ?? [])]);
  return (
    <Select
      searchable
      nothingFoundMessage={
        fault?.message ?? (hits.isSuccess && !hits.isFetching && 'No fragment holds these words')
      }
      data={choices
        .filter(({ id }) => id !== except)
        .map((each) => ({ value: each.id, label: labelOf(each) }))}
      filter={showAll}
      value={value}
      onChange={(fragmentId) => onChange(fragmentId)}
      onSearchChange={setTyped}
      {...select}
    />
  );
}
