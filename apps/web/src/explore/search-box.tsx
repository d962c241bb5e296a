import { TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { TYPING_PAUSE_MS } from '../ui/use-typed';
import { useUrlState } from '../ui/use-url-state';

export const useSearchWords = (): string => (useUrlState('q')[0] ?? '').trim();

/** Keeps what is typed in the address, where `useSearchWords` reads it. */
export function SearchBox({
  label,
  width,
  autoFocus,
}: {
  label: string;
  width?: number;
  autoFocus?: boolean;
}): ReactNode {
  const [words, setWords] = useUrlState('q');
  const change = useDebouncedCallback((value: string) => setWords(value || null), TYPING_PAUSE_MS);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      size={width ? 'sm' : 'md'}
      w={width}
      maxLength={500}
      autoFocus={autoFocus}
      defaultValue={words ?? ''}
      onChange={(event) => change(event.currentTarget.value)}
    />
  );
}
