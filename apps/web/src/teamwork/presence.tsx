import { Avatar, Group, Tooltip } from '@mantine/core';
import { routes, type ServerToClientEvents, SOCKET_RENEWAL_MS } from '@trails/contracts';
import { type ReactNode, useEffect } from 'react';
import { queryClient, queryKey } from '../api/client';
import { useApi } from '../api/hooks';
import { socket } from '../api/socket';
import { useAccount, useCase } from '../app/scope';

const FACES = 2;

export function Presence(): ReactNode {
  const { params } = useCase();
  const { id: ownId } = useAccount();
  const { data } = useApi(
    routes.listPresence,
    { params },
    { refreshOn: () => false, refetchInterval: SOCKET_RENEWAL_MS },
  );
  useEffect(() => {
    const onPresence: ServerToClientEvents['case.presence'] = ({ caseId, people }) => {
      if (caseId !== params.caseId) return;
      const key = queryKey(routes.listPresence, { params });
      // A reply that is still on its way may be older than this.
      void queryClient.cancelQueries({ queryKey: key }).then(() => queryClient.setQueryData(key, { people }));
    };
    socket.on('case.presence', onPresence);
    return () => void socket.off('case.presence', onPresence);
  }, [params]);
  const others = data?.people.filter(({ id }) => id !== ownId) ?? [];
  if (others.length === 0) return null;
  const sentence = `Also here: ${others.map(({ name }) => name).join(', ')}`;
  return (
    <Tooltip
      label={sentence}
      multiline
      maw={300}
      position="right"
      events={{ hover: true, focus: true, touch: true }}
    >
      <Group gap={2} wrap="nowrap" fz="xs" mr={4} role="img" aria-label={sentence} tabIndex={0}>
        {others.slice(0, FACES).map(({ id, name }) => (
          <Avatar key={id} name={name} size={24} color="pine" variant="filled" />
        ))}
        {others.length > FACES && `+${others.length - FACES}`}
      </Group>
    </Tooltip>
  );
}
