import { IconFlag } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useCase } from '../app/scope';
import type { FragmentProps } from '../app/shared-props';
import { CardAction } from '../ui/card-action';

export function StartHereAction({ fragment, run }: FragmentProps): ReactNode {
  const { path, canWrite } = useCase();
  const navigate = useNavigate();
  if (!canWrite) return null;
  const ask = (): void =>
    void navigate(`${path}?start=${encodeURIComponent(fragment.id)}`, {
      state: { question: run?.request.question },
    });
  return (
    <CardAction
      icon={IconFlag}
      label="Start here"
      hint="Ask a question with the agents setting out from this fragment."
      onClick={ask}
    />
  );
}
