import type { Corridor, RunDetail } from '@trails/contracts';
import { useUrlState } from '../ui/use-url-state';

/** The corridor that the address names, and its place among the run's corridors, from 1. */
export function useChosenCorridor(run: RunDetail): {
  corridor?: Corridor;
  rank: number;
  choose: (rank: string | null) => void;
} {
  const [chosen, choose] = useUrlState('corridor');
  const corridors = run.result?.corridors ?? [];
  const rank = corridors[Number(chosen) - 1] ? Number(chosen) : 1;
  return { corridor: corridors[rank - 1], rank, choose: (value) => choose(value === '1' ? null : value) };
}
