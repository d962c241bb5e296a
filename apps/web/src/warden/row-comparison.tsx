import { Text } from '@mantine/core';
import type { DepositRow, Names, RowPair, WardenRecord } from '@trails/contracts';
import type { ReactNode } from 'react';
import { formatNumber } from '../ui/format';
import { type Column, DataTable } from '../ui/paged';
import { Target } from './labels';

const FIELDS = { contributorId: 'by', day: 'day', scorer: 'scorer', topic: 'topic', target: 'on a' } as const;

function describe(row: DepositRow, other: DepositRow | null, names: Names): string {
  const receipt = row.tick !== null ? `tick ${row.tick}` : row.scorer === 'analyst' ? 'a mark' : 'no receipt';
  const changed = (Object.keys(FIELDS) as (keyof typeof FIELDS)[])
    .filter((field) => (other ? other[field] !== row[field] : field === 'contributorId' && names[row[field]]))
    .map((field) => `${FIELDS[field]} ${names[row[field]] ?? row[field]}`);
  return [formatNumber(row.amount), receipt, ...changed].join(' · ');
}

function difference({ claimed, recomputed, same }: RowPair): string {
  return same ? 'Same' : !recomputed ? 'Added' : !claimed ? 'Missing' : 'Changed';
}

/** Claimed against recomputed, row by row. Amounts are in ten-thousandths, as the ledger holds them. */
export function RowComparison({
  record: { kind },
  rows,
  names,
}: {
  record: WardenRecord;
  rows: RowPair[];
  names: Names;
}): ReactNode {
  const side = (row: DepositRow | null, other: DepositRow | null): string =>
    row ? describe(row, other, names) : '–';
  const [claimedHeader, trueHeader] =
    kind === 'tampering' ? ['In storage', 'In the chain'] : ['Claimed', 'Recomputed'];
  const columns: Column<RowPair>[] = [
    {
      header: 'Row',
      width: 95,
      cell: (pair) => (
        <Text size="sm" c={pair.same ? 'dimmed' : 'var(--against)'} fw={pair.same ? 400 : 600}>
          {difference(pair)}
        </Text>
      ),
    },
    {
      header: 'Fragment or link',
      cell: (pair) => <Target id={(pair.claimed ?? pair.recomputed)?.targetId ?? ''} />,
    },
    { header: claimedHeader, cell: ({ claimed, recomputed }) => side(claimed, recomputed) },
    { header: trueHeader, cell: ({ claimed, recomputed }) => side(recomputed, claimed) },
  ];
  return (
    <DataTable
      label={`${claimedHeader} against ${trueHeader.toLowerCase()}`}
      columns={columns}
      items={rows}
    />
  );
}
