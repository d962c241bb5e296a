import {
  type CasebookIndex,
  type CaseEvent,
  type CitedFragment,
  type Collected,
  routes,
} from '@trails/contracts';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';

const NOTHING: Collected = { entryId: null, tags: [], quoteCount: 0, stances: [] };

export const changesCasebook = ({ type }: CaseEvent): boolean =>
  /^(casebook|mark|commons|hypothesis|documents)\./.test(type);

/** One request serves every fragment on the page. */
export function useCasebookIndex(): CasebookIndex | undefined {
  return useApi(routes.getCasebookIndex, { params: useCase().params }, { refreshOn: changesCasebook }).data;
}

export function useCollected({ id, currentId }: CitedFragment): Collected {
  return useCasebookIndex()?.byFragment[currentId ?? id] ?? NOTHING;
}
