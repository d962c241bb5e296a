import { IconEyeOff } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useCase } from '../app/scope';
import type { FragmentSlotProps } from '../app/slots';
import { CardAction } from '../ui/card-action';
import { useWatchRun } from './use-run';

export default function SuppressAction({ fragment, run }: FragmentSlotProps): ReactNode {
  const { params, canWrite } = useCase();
  const whatIf = useAction(routes.startWhatIf, { onSuccess: useWatchRun() });
  if (!run || !canWrite || run.request.suppressed?.includes(fragment.id)) return null;
  return (
    <CardAction
      icon={IconEyeOff}
      label="Suppress"
      hint="Re-run on the same seed as if this fragment did not exist. The case is not changed."
      loading={whatIf.isPending}
      onClick={() =>
        whatIf.mutate({ params: { ...params, runId: run.id }, body: { suppressed: [fragment.id] } })
      }
    />
  );
}
