import { Group } from '@mantine/core';
import type { CitedFragment } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { CommentAction } from '../teamwork/comment-action';
import { CollectActions } from './collect-actions';
import { useCollected } from './use-casebook';

const ROW_HEIGHT = 22;

/**
 * The actions under a passage of running text. They appear where the reader points, in room that is kept for them,
 * and stay once they have been used or the passage has been collected.
 */
export function PassageActions({
  fragment,
  isShown,
}: {
  fragment: CitedFragment;
  isShown: boolean;
}): ReactNode {
  const { entryId, quoteCount, stances } = useCollected(fragment);
  const [isUsed, setUsed] = useState(false);
  const isCollected = entryId !== null || quoteCount + stances.length > 0;
  return (
    <Group gap={2} ml={-4} mih={ROW_HEIGHT} onClickCapture={() => setUsed(true)}>
      {(isShown || isUsed || isCollected) && (
        <>
          <CollectActions fragment={fragment} />
          <CommentAction fragment={fragment} />
        </>
      )}
    </Group>
  );
}
