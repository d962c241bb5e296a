import { useUrlState } from '../ui/use-url-state';

/** One entity's id, or the ids at the two ends of a line. It is in the address, for a colleague to open. */
export function useSelection(): [ids: string[], select: (...ids: string[]) => void] {
  const [selected, setSelected] = useUrlState('on');
  return [selected?.split('-', 2) ?? [], (...ids) => setSelected(ids.join('-') || null)];
}
