import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { Loaded } from '../ui/states';
import { entityPath } from './entity-links';

/** A link to a spelling leads on to its entity, or to a search where it has none. */
export default function SpellingPage(): ReactNode {
  const { params, path } = useCase();
  const [search] = useSearchParams();
  const named = search.get('name') ?? '';
  const query = useApi(routes.listEntities, {
    params,
    query: { named, fragmentId: search.get('via') ?? undefined },
  });
  return (
    <Loaded query={query}>
      {({ items: [entity] }) => (
        <Navigate
          replace
          to={entity ? entityPath(path, entity.id) : `${path}/search?q=${encodeURIComponent(`"${named}"`)}`}
        />
      )}
    </Loaded>
  );
}
