import { TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { QUERY_LIMITS, queryFault } from '@trails/graph/query';
import { type ReactNode, useState } from 'react';
import { TYPING_PAUSE_MS } from '../ui/use-typed';
import { useUrlState } from '../ui/use-url-state';

const CONTEXT_CHARS = 24;

export const useSearchWords = (): string => (useUrlState('q')[0] ?? '').trim();

/** Why a search cannot be read, with the place marked. Null for one that can. */
export function describeQueryFault(q: string): ReactNode {
  const fault = queryFault(q);
  if (!fault) return null;
  const { offset, message } = fault;
  return (
    <span>
      {message}{' '}
      <code style={{ whiteSpace: 'pre-wrap' }}>
        {q.slice(Math.max(0, offset - CONTEXT_CHARS), offset)}
        <mark>{q.slice(offset, offset + 1) || ' '}</mark>
        {q.slice(offset + 1, offset + CONTEXT_CHARS)}
      </code>
    </span>
  );
}

interface SearchBoxProps {
  label: string;
  width?: number | string;
  autoFocus?: boolean;
  /** It filters a list by some letters, and is no search of the evidence. */
  plain?: boolean;
}

/** Keeps what is typed in the address, where `useSearchWords` reads it. A half-typed search leaves the last hits in view. */
export function SearchBox({ label, width, autoFocus, plain }: SearchBoxProps): ReactNode {
  const [address, setAddress] = useUrlState('q');
  const words = address ?? '';
  const [box, setBox] = useState({ typed: words, settled: words, words });
  // The address may also be changed by a link or a button.
  if (words !== box.words)
    setBox(words === box.settled ? { ...box, words } : { typed: words, settled: words, words });
  const settle = useDebouncedCallback((settled: string) => {
    setBox((last) => ({ ...last, settled }));
    if (plain || !queryFault(settled)) setAddress(settled || null);
  }, TYPING_PAUSE_MS);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} />}
      size={width ? 'sm' : 'md'}
      w={width}
      maxLength={plain ? 500 : QUERY_LIMITS.length}
      autoFocus={autoFocus}
      value={box.typed}
      error={!plain && describeQueryFault(box.settled)}
      errorProps={{ role: 'alert' }}
      onChange={({ currentTarget: { value: typed } }) => {
        setBox((last) => ({ ...last, typed }));
        settle(typed);
      }}
    />
  );
}
