import { Alert } from '@mantine/core';
import { type CaseEvent, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';

const refreshOn = ({ type }: CaseEvent): boolean => type === 'commons.changed';

export default function BrokenChainNotice(): ReactNode {
  const { data } = useApi(routes.getCaseSweep, { params: useCase().params }, { refreshOn });
  return (
    data?.fault && (
      <Alert color="red" p="xs" my="xs" role="status" title="Running cold">
        This case’s ledger is damaged, so runs ignore the commons until an operator restores it.
      </Alert>
    )
  );
}
