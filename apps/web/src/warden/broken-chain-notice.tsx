import { Alert } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { ON_COMMONS_CHANGE } from './refresh';

export function BrokenChainNotice(): ReactNode {
  const { data } = useApi(routes.getCaseSweep, { params: useCase().params }, ON_COMMONS_CHANGE);
  return (
    data?.fault && (
      <Alert color="red" p="xs" my="xs" role="status" title="Running cold">
        This case’s ledger is damaged, so runs ignore the commons until an operator restores it.
      </Alert>
    )
  );
}
