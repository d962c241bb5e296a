import { useCallback } from 'react';
import { useNavigate, useSearchParams } from 'react-router';

// Navigation is asynchronous, so a second change in the same handler must build on the first.
let pending: URLSearchParams | null = null;

/** A piece of view state kept in the address, so that a colleague who opens the link sees the same. */
export function useUrlState(name: string): [string | null, (value: string | null) => void] {
  const [search] = useSearchParams();
  const navigate = useNavigate();
  const set = useCallback(
    (value: string | null) => void navigate({ search: changeSearch(name, value) }, { replace: true }),
    [name, navigate],
  );
  return [search.get(name), set];
}

function changeSearch(name: string, value: string | null): string {
  pending ??= new URLSearchParams(location.search);
  setTimeout(() => (pending = null));
  if (value === null) pending.delete(name);
  else pending.set(name, value);
  return pending.toString();
}
