import { Select, type SelectProps } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTyped } from './use-typed';

export interface Choice {
  value: string;
  label: string;
}

/** As many as a picker asks the server for. The others are found by typing. */
export const CHOICES_SHOWN = 50;

/** For a picker's queries: its list stays while the next one is on its way. */
export const WHILE_TYPING = { placeholderData: keepPreviousData };

/** The server has done the filtering. */
export const showAll: SelectProps['filter'] = ({ options }) => options;

interface ServerSelectProps extends Omit<SelectProps, 'value' | 'onChange' | 'data'> {
  value: string | null;
  onChange: (value: string | null) => void;
  /** A hook that asks the server for what matches some words or an id. */
  useChoices: (q: string) => Choice[] | undefined;
}

/** Picks from a list of any length. */
export function ServerSelect({ value, onChange, useChoices, ...select }: ServerSelectProps): ReactNode {
  const [typed, setTyped] = useTyped();
  const chosen = useChoices(value ?? '')?.find((choice) => choice.value === value);
  const found = useChoices(typed === chosen?.label.trim() ? '' : typed);
  const others = found?.filter((choice) => choice.value !== chosen?.value) ?? [];
  return (
    <Select
      searchable
      nothingFoundMessage={found && 'Nothing matches'}
      data={chosen ? [chosen, ...others] : others}
      filter={showAll}
      value={value}
      onChange={(picked) => onChange(picked)}
      onSearchChange={setTyped}
      {...select}
    />
  );
}
