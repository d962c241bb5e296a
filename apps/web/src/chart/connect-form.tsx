import { Button, Stack } from '@mantine/core';
import { type ChartFilter, type EntityRef, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import { useUrlState } from '../ui/use-url-state';
import { EntitySelect } from './entity-select';
import { useSelection } from './use-selection';

interface ConnectProps {
  one: EntityRef | null;
  other: EntityRef | null;
  /** Its days limit the run. */
  filter: ChartFilter;
}

export function ConnectButton({ one, other, filter: { from, to, includeUndated } }: ConnectProps): ReactNode {
  const { params, canWrite } = useCase();
  const [, setRun] = useUrlState('run');
  const [, select] = useSelection();
  const connect = useAction(routes.startConnection, {
    onSuccess: ({ id }) => {
      setRun(id);
      select();
    },
  });
  if (!canWrite) return null;
  const scope = (from ?? to) ? { from, to, includeUndated } : undefined;
  return (
    <Button
      size="xs"
      disabled={!one || !other || one.id === other.id}
      loading={connect.isPending}
      onClick={() => connect.mutate({ params, body: { from: one!.id, to: other!.id, scope } })}
    >
      How are these two connected?
    </Button>
  );
}

/** Asks for both ends, or for the other one where `from` is given. */
export function ConnectForm({ from, filter }: { from?: EntityRef; filter: ChartFilter }): ReactNode {
  const [one, setOne] = useState(from ?? null);
  const [other, setOther] = useState<EntityRef | null>(null);
  if (!useCase().canWrite) return null;
  return (
    <Stack gap={6}>
      {!from && (
        <EntitySelect
          size="xs"
          aria-label="One entity"
          placeholder="One entity"
          value={one}
          onChange={setOne}
        />
      )}
      <EntitySelect
        size="xs"
        aria-label="Another entity"
        placeholder="Another entity"
        value={other}
        onChange={setOther}
      />
      <ConnectButton one={one} other={other} filter={filter} />
    </Stack>
  );
}
