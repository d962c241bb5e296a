import { type Account, routes } from '@trails/contracts';
import { useNavigate, useSearchParams } from 'react-router';
import { queryClient, queryKey } from '../api/client';

/** Where the visitor was heading, if that is a page of this server. */
export function useNextPage(): string | undefined {
  const next = useSearchParams()[0].get('next') ?? '';
  return /^\/\w/.test(next) ? next : undefined;
}

/** What to do once signed in: forget the last person's data and go where the visitor was heading. */
export function useEnter(): (account: Account) => void {
  const navigate = useNavigate();
  const next = useNextPage();
  return (account) => {
    queryClient.removeQueries();
    queryClient.setQueryData(queryKey(routes.getAccount), account);
    void navigate(next ?? '/', { replace: true });
  };
}
