import { IconFlag } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useCase } from '../app/scope';
import type { FragmentSlotProps } from '../app/slots';
import { CardAction } from '../ui/card-action';

export default function StartHereAction({ fragment, run }: FragmentSlotProps): ReactNode {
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
