import { useMemo } from 'react';
import { useUrlState } from '../ui/use-url-state';

const MOST_EXPANDED = 60;

/** The fragments whose neighbours have been added to the map. */
export function useExpanded(): [string[], (fragmentId: string) => void] {
  const [joined, setJoined] = useUrlState('expanded');
  const ids = useMemo(() => joined?.split(',').slice(-MOST_EXPANDED) ?? [], [joined]);
  return [ids, (id) => setJoined([...new Set([...ids, id])].slice(-MOST_EXPANDED).join())];
}
