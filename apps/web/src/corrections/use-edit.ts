import { type GraphEdit, routes } from '@trails/contracts';
import { api } from '../api/client';
import { useCase } from '../app/scope';

export const APPLIES_TO_NEW_RUNS =
  'It applies to new runs. Old runs stay as they were, and it can be undone under Corrections.';

export function useEdit(): (edit: GraphEdit) => Promise<unknown> {
  const { params } = useCase();
  return (edit) => api(routes.addEdit, { params, body: { edit } });
}
