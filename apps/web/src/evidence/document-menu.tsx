import { ActionIcon, Menu } from '@mantine/core';
import {
  IconArchive,
  IconArrowBackUp,
  IconDots,
  IconDownload,
  IconPencil,
  IconRefresh,
  IconTrash,
} from '@tabler/icons-react';
import { type CaseDocument, routes, routeUrl } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAction } from '../api/hooks';
import { useCase, useWorkspace } from '../app/scope';
import { DescribeDialog } from '../corrections/describe-dialog';
import { ConfirmDialog } from '../ui/dialogs';

export function DocumentMenu({ document }: { document: CaseDocument }): ReactNode {
  const { canWrite, ...scope } = useCase();
  const { canAdminister } = useWorkspace();
  const params = { ...scope.params, documentId: document.id };
  const [dialog, setDialog] = useState<'describe' | 'erase'>();
  const close = (): void => setDialog(undefined);
  const withdraw = useAction(routes.withdrawDocument, {
    done: 'Withdrawn. New runs leave it out; old runs keep it.',
  });
  const restore = useAction(routes.restoreDocument, { done: 'Restored. New runs read it again.' });
  const reread = useAction(routes.rereadDocument, {
    done: 'It is being read again. Old runs keep the old reading.',
  });
  const { status, names, hasOriginal, fragmentCount } = document;
  if (status === 'erased') return null;
  return (
    <>
      <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${names[0]}`}>
            <IconDots size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item
            component="a"
            href={routeUrl(routes.getOriginal, { params })}
            disabled={!hasOriginal}
            leftSection={<IconDownload size={16} />}
          >
            Download the original
          </Menu.Item>
          {canWrite && fragmentCount > 0 && (
            <Menu.Item leftSection={<IconPencil size={16} />} onClick={() => setDialog('describe')}>
              Date, source and reliability…
            </Menu.Item>
          )}
          {canWrite && status === 'ready' && (
            <Menu.Item
              leftSection={<IconRefresh size={16} />}
              disabled={!hasOriginal}
              onClick={() => reread.mutate({ params })}
            >
              Read again
            </Menu.Item>
          )}
          {canWrite && status === 'ready' && (
            <Menu.Item leftSection={<IconArchive size={16} />} onClick={() => withdraw.mutate({ params })}>
              Withdraw
            </Menu.Item>
          )}
          {canWrite && status === 'withdrawn' && (
            <Menu.Item leftSection={<IconArrowBackUp size={16} />} onClick={() => restore.mutate({ params })}>
              Restore
            </Menu.Item>
          )}
          {canAdminister && (
            <Menu.Item
              c="var(--against)"
              leftSection={<IconTrash size={16} />}
              onClick={() => setDialog('erase')}
            >
              Erase…
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {dialog === 'describe' && <DescribeDialog document={document} onClose={close} />}
      {dialog === 'erase' && (
        <ConfirmDialog
          title="Erase this document for good?"
          submitLabel="Erase for good"
          danger
          onConfirm={() => api(routes.eraseDocument, { params })}
          onClose={close}
        >
          <p>
            <b>{names[0]}</b> goes, with any files that came only inside it and all that derives from them.
            Old runs will play back redacted. This cannot be undone, and the same file cannot be added to this
            case again.
          </p>
          {document.parentIds.length > 0 && (
            <p>The original of the archive or message that it came in goes too, because it holds a copy.</p>
          )}
          <p>To keep it on record but out of new runs, withdraw it instead.</p>
        </ConfirmDialog>
      )}
    </>
  );
}
