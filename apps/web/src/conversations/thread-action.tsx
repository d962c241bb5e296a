import { IconMessages } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useMatch, useNavigate } from 'react-router';
import { useCase } from '../app/scope';
import type { FragmentProps } from '../app/shared-props';
import { CardAction } from '../ui/card-action';

export const threadPath = (casePath: string, fragmentId: string): string =>
  `${casePath}/timeline/threads/${fragmentId}`;

export function ThreadAction({ fragment }: FragmentProps): ReactNode {
  const { path } = useCase();
  const navigate = useNavigate();
  const isThere = useMatch(threadPath(path, ':id'));
  if (!fragment.thread || fragment.withdrawn || isThere) return null;
  return (
    <CardAction
      icon={IconMessages}
      label="Thread"
      hint="Read this conversation in order."
      onClick={() => void navigate(threadPath(path, fragment.id))}
    />
  );
}
