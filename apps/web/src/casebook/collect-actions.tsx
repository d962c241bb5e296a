import { Box } from '@mantine/core';
import { IconCheck, IconNotebook, IconTag } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { refreshCase } from '../api/client';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import type { FragmentProps } from '../app/shared-props';
import { canBeMarked } from '../commons/fragment-marks';
import { CardAction } from '../ui/card-action';
import { CollectedBadges } from './collected-badges';
import { TagField, useTagging } from './tag-field';
import { useCollected } from './use-casebook';
import { WeighAction } from './weigh-action';

/** Save, tag and weigh, for a wrapping row of actions under a fragment. */
export function CollectActions({ fragment, run }: FragmentProps): ReactNode {
  const { params, path, canWrite } = useCase();
  const navigate = useNavigate();
  const fragmentId = fragment.currentId ?? fragment.id;
  const { entryId, tags, quoteCount, stances } = useCollected(fragment);
  const tagging = useTagging(fragmentId);
  const save = useAction(routes.saveToCasebook, { onSuccess: () => refreshCase(params.caseId) });
  if (fragment.erased) return null;
  return (
    <>
      {entryId && (
        <CardAction
          icon={IconCheck}
          label="Saved"
          aria-label="Saved in the casebook"
          hint="Show it in the casebook."
          onClick={() => void navigate(`${path}/casebook?of=${encodeURIComponent(fragmentId)}`)}
        />
      )}
      {canWrite && !entryId && (
        <CardAction
          icon={IconNotebook}
          label="Save"
          aria-label="Save to the casebook"
          hint="Save it to the casebook. To save a quotation, select its words."
          loading={save.isPending}
          onClick={() => save.mutate({ params, body: { fragmentId } })}
        />
      )}
      {canWrite && (
        <CardAction
          icon={IconTag}
          label="Tag"
          hint="Tag it, which also saves it to the casebook."
          aria-expanded={tagging.isOpen}
          onClick={tagging.toggle}
        />
      )}
      {canWrite && canBeMarked(fragment) && <WeighAction fragmentId={fragmentId} />}
      <CollectedBadges
        tags={tagging.isOpen ? [] : tags}
        quoteCount={quoteCount}
        stances={stances.filter(({ hypothesisId }) => hypothesisId !== run?.hypothesisId)}
      />
      {canWrite && tagging.isOpen && (
        <Box w="100%" pl={4} mt={4} style={{ order: 1 }}>
          <TagField fragmentId={fragmentId} entryId={entryId} tags={tags} tagging={tagging} />
        </Box>
      )}
    </>
  );
}
