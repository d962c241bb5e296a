import { type Account, routes } from '@trails/contracts';
import { useNavigate, useSearchParams } from 'react-router';
import { queryClient, queryKey } from '../api/client';

/** What to do once signed in: forget the last person's data and go where the visitor was heading. */
export function useEnter(): (account: Account) => void {
  const navigate = useNavigate();
  const next = useSearchParams()[0].get('next') ?? '';
  return (account) => {
    queryClient.removeQueries();
    queryClient.setQueryData(queryKey(routes.getAccount), account);
    void navigate(/^\/\w/.test(next) ? next : '/', { replace: true });
  };
}
