import { IconPencil, IconScissors } from '@tabler/icons-react';
import type { Link } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { CardAction } from '../ui/card-action';
import { ConfirmDialog } from '../ui/dialogs';
import { LinkDialog } from './link-dialog';
import { APPLIES_TO_NEW_RUNS, useEdit } from './use-edit';

export function LinkActions({ link }: { link: Link }): ReactNode {
  const edit = useEdit();
  const [dialog, setDialog] = useState<'change' | 'cut'>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <CardAction
        icon={IconPencil}
        label="Retype"
        hint="Change this link’s type, strength or reason."
        onClick={() => setDialog('change')}
      />
      <CardAction
        icon={IconScissors}
        label="Cut"
        hint="Say that these two fragments are not linked."
        onClick={() => setDialog('cut')}
      />
      {dialog === 'change' && <LinkDialog title="Retype the link" link={link} onClose={close} />}
      {dialog === 'cut' && (
        <ConfirmDialog
          title="Cut the link?"
          submitLabel="Cut link"
          onConfirm={() => edit({ kind: 'cut-link', from: link.from, to: link.to })}
          onClose={close}
        >
          Agents will no longer step between these two fragments. {APPLIES_TO_NEW_RUNS}
        </ConfirmDialog>
      )}
    </>
  );
}
