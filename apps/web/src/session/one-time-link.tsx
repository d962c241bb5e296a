import { Anchor } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { messageOf, statusOf } from '../api/client';
import { Loaded } from '../ui/states';
import { Doorway } from './doorway';

interface LinkProps<Preview> {
  kind: string;
  preview: (token: string) => Promise<Preview>;
  children: (token: string, preview: Preview) => ReactNode;
}

/** Asks the server about the token in the address, so that nobody fills in a form for a dead link. */
export function OneTimeLink<Preview>({ kind, preview, children }: LinkProps<Preview>): ReactNode {
  const token = useLocation().hash.slice(1) || 'missing';
  const query = useQuery({ queryKey: [kind, token], queryFn: () => preview(token), staleTime: 'static' });
  if (![400, 404].includes(statusOf(query.error) ?? 0))
    return <Loaded query={query}>{(data) => children(token, data)}</Loaded>;
  return (
    <Doorway title="This link does not work" lead={messageOf(query.error)}>
      <Anchor component={Link} to="/">
        Go to your cases
      </Anchor>
    </Doorway>
  );
}
