import { describeLandmark, type Grid, routes } from '@trails/contracts';
import { type Paged, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { baseName } from '../evidence/citation';
import { changesEvidence } from '../map/use-case-map';

export function useGrids(documentId?: string): Paged<Grid> {
  const query = { documentId, limit: 200 };
  return usePaged(routes.listGrids, { params: useCase().params, query }, { refreshOn: changesEvidence });
}

export const gridName = ({ documentName, locator }: Grid): string =>
  [baseName(documentName), describeLandmark(locator)].filter(Boolean).join(', ');
