import { routes } from '@trails/contracts';
import { useApi } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { type Choice, CHOICES_SHOWN, WHILE_TYPING } from '../ui/server-select';

/** The cases whose title holds `q`, or whose id it is. */
export function useCaseChoices(q: string, joined?: 'true'): Choice[] | undefined {
  const request = { params: useWorkspace().params, query: { q, joined, limit: CHOICES_SHOWN } };
  return useApi(routes.listCases, request, WHILE_TYPING).data?.items.map(({ id, title }) => ({
    value: id,
    label: title,
  }));
}
