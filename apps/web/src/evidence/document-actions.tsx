import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { DocumentMenu } from './document-menu';

export function DocumentActions({ documentId }: { documentId: string }): ReactNode {
  const { data } = useApi(routes.getDocument, { params: { ...useCase().params, documentId } });
  return data && <DocumentMenu document={data} />;
}
