import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { useApi } from '../api/hooks';
import { useCase, useWorkspace } from '../app/scope';
import { EffectsPreview, MeasureButton } from './measure-button';
import { FRESH, ON_COMMONS_CHANGE } from './refresh';

export function DocumentRevert({ documentId }: { documentId: string }): ReactNode {
  const { canAdminister } = useWorkspace();
  const params = { ...useCase().params, documentId };
  const options = { ...FRESH, ...ON_COMMONS_CHANGE, enabled: canAdminister };
  const revert = useApi(routes.previewDocumentRevert, { params, query: { kind: 'revert' } }, options);
  const restore = useApi(routes.previewDocumentRevert, { params, query: { kind: 'restore' } }, options);
  return (
    <>
      {!!revert.data?.effects.length && (
        <MeasureButton
          danger
          size="xs"
          label="Revert its trails"
          subject="this document"
          onConfirm={(body) => api(routes.revertByDocument, { params, body })}
        >
          Reverts every run and mark so far that deposited on it, whoever made them. To keep it out of later
          runs too, withdraw it.
          <EffectsPreview query={revert} />
        </MeasureButton>
      )}
      {!!restore.data?.effects.length && (
        <MeasureButton
          size="xs"
          label="Restore its trails"
          subject="this document"
          onConfirm={(body) => api(routes.restoreByDocument, { params, body })}
        >
          What was reverted with this document counts again, unless its author’s work is reverted too.
          <EffectsPreview query={restore} />
        </MeasureButton>
      )}
    </>
  );
}
