import { Menu } from '@mantine/core';
import { IconEyeOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useCase } from '../app/scope';
import type { FragmentProps } from '../app/shared-props';
import { baseName } from '../evidence/citation';
import { CardAction } from '../ui/card-action';
import { shorten } from '../ui/format';
import { useWhatIf } from './use-what-if';

export function SuppressAction({ fragment, run }: FragmentProps): ReactNode {
  const { canWrite, state } = useCase();
  const { isPending, without } = useWhatIf(run?.id ?? '');
  const { id: fragmentId, documentId, documentName, source } = fragment;
  if (!run || run.outdated || !canWrite || run.request.suppressed?.includes(fragmentId)) return null;
  // A run that was told where to start cannot do without that fragment.
  const start = run.fragments.find(({ id }) => id === run.request.start);
  if (start?.id === fragmentId) return null;
  return (
    <Menu position="bottom-start" shadow="md">
      <Menu.Target>
        <CardAction
          icon={IconEyeOff}
          label="Suppress"
          hint="Re-run on the same seed as if this did not exist. The case is not changed."
          loading={isPending}
        />
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Re-run without</Menu.Label>
        <Menu.Item onClick={() => without({ fragmentId })}>This fragment</Menu.Item>
        {state.documentCounts.ready > 1 && start?.documentId !== documentId && (
          <Menu.Item onClick={() => without({ documentId })}>
            All of {shorten(baseName(documentName), 40)}
          </Menu.Item>
        )}
        {source && start?.source !== source && (
          <Menu.Item onClick={() => without({ source })}>Everything from {shorten(source, 40)}</Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}
