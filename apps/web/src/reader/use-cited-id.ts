import { routes } from '@trails/contracts';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { useUrlState } from '../ui/use-url-state';

/** The fragment that the address cites. A citation from an earlier reading leads to its text in today's. */
export function useCitedId(): string | null {
  const [cited] = useUrlState('at');
  const params = { ...useCase().params, fragmentId: cited ?? '' };
  return useApi(routes.getFragmentSource, { params }, { enabled: cited !== null }).data?.fragmentId ?? cited;
}
