import { Alert, Group, Stack, Text } from '@mantine/core';
import type { CaseEffect, CommonsChange, Names } from '@trails/contracts';
import type { ReactNode } from 'react';
import { count, formatNumber } from '../ui/format';
import { type Column, DataTable } from '../ui/paged';
import { caseTitle, Digest, Target, WorkspaceLink } from './labels';

type Line = [label: ReactNode, before: ReactNode, after: ReactNode];

const columns: Column<Line>[] = [
  { header: 'Commons', cell: ([label]) => label },
  { header: 'Before', width: 150, align: 'right', cell: ([, before]) => before },
  { header: 'After', width: 150, align: 'right', cell: ([, , after]) => after },
];

function linesOf({ before, after, targets }: CommonsChange, detailed?: boolean): Line[] {
  const totals: Line[] = [
    ['Contributions that count', formatNumber(before.contributions), formatNumber(after.contributions)],
    ['Deposits', formatNumber(before.deposits), formatNumber(after.deposits)],
  ];
  if (!detailed) return totals;
  return [
    ...totals,
    ['Version', before.version, after.version],
    ['Digest', <Digest>{before.digest}</Digest>, <Digest>{after.digest}</Digest>],
    ...targets.map((target): Line => [
      <>
        Sum on <Target id={target.id} />
      </>,
      formatNumber(target.before),
      formatNumber(target.after),
    ]),
  ];
}

function AffectedRuns({ effect, detailed }: { effect: CaseEffect; detailed?: boolean }): ReactNode {
  const { caseId, affectedRunCount, affectedRunIds } = effect;
  if (affectedRunCount === 0) return null;
  return (
    <Group gap="xs" fz="sm">
      {count(affectedRunCount, 'run')} stood on what is reverted. Each is flagged, and offers a re-run.
      {detailed &&
        affectedRunIds.map((id) => (
          <WorkspaceLink key={id} to={`cases/${caseId}/runs/${id}`}>
            Run {id.slice(-8)}
          </WorkspaceLink>
        ))}
    </Group>
  );
}

/** The commons before and after, case by case: in a record, or as a preview. */
export function Effects({
  effects,
  names,
  detailed,
}: {
  effects: CaseEffect[];
  names: Names;
  detailed?: boolean;
}): ReactNode {
  return effects.map((effect) => {
    const { caseId, change, ledger } = effect;
    const title = caseTitle(caseId, names);
    return (
      <Stack key={caseId} gap={6}>
        <Text fw={600} size="sm">
          {title}
        </Text>
        {change ? (
          <DataTable label={`Commons of ${title}`} columns={columns} items={linesOf(change, detailed)} />
        ) : (
          <Alert color="amber" p="xs" role="note">
            This case’s chain is broken, so it runs cold. The change applies as soon as it is restored.
          </Alert>
        )}
        <AffectedRuns effect={effect} detailed={detailed} />
        {ledger && (
          <Text size="xs" c="dimmed">
            In the ledger at entry {ledger.sequence}, <Digest>{ledger.hash}</Digest>
          </Text>
        )}
      </Stack>
    );
  });
}
