import { type Corridor, offeredCorridors, type RunDetail } from '@trails/contracts';
import { useUrlState } from '../ui/use-url-state';

/** The corridors on offer, the one that the address names, and its place among them, from 1. */
export function useChosenCorridor({ result }: RunDetail): {
  corridors: Corridor[];
  corridor?: Corridor;
  rank: number;
  choose: (rank: string | null) => void;
} {
  const [chosen, choose] = useUrlState('corridor');
  const corridors = offeredCorridors(result);
  const rank = corridors[Number(chosen) - 1] ? Number(chosen) : 1;
  return {
    corridors,
    corridor: corridors[rank - 1],
    rank,
    choose: (value) => choose(value === '1' ? null : value),
  };
}
