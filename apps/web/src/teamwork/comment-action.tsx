import { Box } from '@mantine/core';
import { IconMessage } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import type { FragmentProps } from '../app/shared-props';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { CardAction } from '../ui/card-action';
import { count } from '../ui/format';
import { changesComments, CommentThread } from './comment-thread';
import { useCommentDraft } from './use-comment-draft';

export function CommentAction({ fragment: { id, currentId } }: FragmentProps): ReactNode {
  const fragmentId = currentId ?? id;
  const { params, canWrite } = useCase();
  const total =
    useApi(routes.countComments, { params }, { refreshOn: changesComments }).data?.byFragment[fragmentId] ??
    0;
  const [linkedId] = useOpenFragment();
  const [draft] = useCommentDraft({ fragmentId });
  const [toggled, setToggled] = useState(draft && true);
  // A link to a fragment shows its discussion too.
  const isOpen = toggled ?? (total > 0 && linkedId === id);
  if (total === 0 && !canWrite && !draft) return null;
  return (
    <>
      <CardAction
        icon={IconMessage}
        label={total > 0 ? String(total) : ''}
        aria-label={total > 0 ? count(total, 'comment') : 'Comment'}
        aria-expanded={isOpen}
        hint="Discuss this fragment with the case’s members."
        onClick={() => setToggled(!isOpen)}
      />
      {isOpen && (
        <Box w="100%" pl={6} mt={6} style={{ order: 1 }}>
          <CommentThread target={{ fragmentId }} />
        </Box>
      )}
    </>
  );
}
