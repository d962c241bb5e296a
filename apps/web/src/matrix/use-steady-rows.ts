import type { Matrix, MatrixCell } from '@trails/contracts';
import { useState } from 'react';
import { useCase } from '../app/scope';

export type Row = Matrix['rows'][number];

interface SteadyRows {
  rows: Row[];
  /** Whether the most telling rows no longer come first. */
  isUnsorted: boolean;
  /** Call it when the reader starts to work on a row. */
  hold: (row: Row) => void;
  sort: () => void;
}

const EMPTY_CELL: Omit<MatrixCell, 'reading'> = { modelStance: 'unjudged', marks: [], disagreement: false };

const idOf = ({ fragment }: Row): string => fragment.id;

/**
 * The wanted rows, in the order in which the reader first saw them. New ones join the end, and one that is being
 * worked on stays though its last mark goes. A new run sorts them again, unless work has begun.
 */
export function useSteadyRows(matrix: Matrix, isWanted: (row: Row) => boolean): SteadyRows {
  const { graphVersion } = useCase().state;
  const [held, setHeld] = useState<{ row: Row; graphVersion: number }[]>([]);
  const runs = matrix.columns.map(({ runId }) => runId).join();
  const sortedIds = matrix.rows.map(idOf);
  const [seen, setSeen] = useState({ runs, ids: sortedIds });
  const ids = [...new Set([...seen.ids, ...sortedIds])];
  if (runs !== seen.runs || ids.length > seen.ids.length)
    setSeen({ runs, ids: runs !== seen.runs && held.length === 0 ? sortedIds : ids });

  const cells = matrix.columns.map(({ runId }): MatrixCell => ({
    ...EMPTY_CELL,
    reading: runId ? 'absent' : 'not-run',
  }));
  // Once the evidence has changed, a row may be missing because it was withdrawn or erased.
  const vacated = held.flatMap((each) =>
    each.graphVersion === graphVersion ? { ...each.row, diagnosticity: 0, cells } : [],
  );
  const byId = new Map([...vacated, ...matrix.rows].map((row) => [idOf(row), row]));
  const heldIds = new Set(held.map(({ row }) => idOf(row)));
  const rows = ids
    .flatMap((id) => byId.get(id) ?? [])
    .filter((row) => heldIds.has(idOf(row)) || isWanted(row));
  return {
    rows,
    isUnsorted: rows.map(idOf).join() !== matrix.rows.filter(isWanted).map(idOf).join(),
    hold: (row) => setHeld([...held.filter((each) => idOf(each.row) !== idOf(row)), { row, graphVersion }]),
    sort: () => {
      setHeld([]);
      setSeen({ runs, ids: sortedIds });
    },
  };
}
