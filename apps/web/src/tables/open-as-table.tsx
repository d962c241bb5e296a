import { Button } from '@mantine/core';
import { IconTable } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useCase } from '../app/scope';
import { useGrids } from './use-grids';

/** Absent for a document that has no table. */
export function OpenAsTable({ documentId }: { documentId: string }): ReactNode {
  const { path } = useCase();
  const grids = useGrids(documentId).items;
  if (grids.length === 0) return null;
  return (
    <Button
      component={Link}
      to={`${path}/search/tables${grids.length === 1 ? `/${grids[0].id}` : `?document=${documentId}`}`}
      variant="default"
      size="xs"
      leftSection={<IconTable size={15} />}
    >
      {grids.length === 1 ? 'Open as a table' : 'Open its tables'}
    </Button>
  );
}
