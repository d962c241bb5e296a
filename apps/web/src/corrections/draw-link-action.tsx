import { IconLink } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useCase } from '../app/scope';
import type { FragmentProps } from '../app/shared-props';
import { FragmentSelect } from '../evidence/fragment-select';
import { CardAction } from '../ui/card-action';
import { LinkDialog } from './link-dialog';

function DrawLinkDialog({ from, onClose }: { from: string; onClose: () => void }): ReactNode {
  const [to, setTo] = useState<string | null>(null);
  return (
    <LinkDialog title="Draw a link" link={{ from, to: to ?? '' }} onClose={onClose}>
      <FragmentSelect
        label="Link to"
        placeholder="Type words from the other fragment"
        required
        data-autofocus
        except={from}
        value={to}
        onChange={setTo}
      />
    </LinkDialog>
  );
}

export function DrawLinkAction({ fragment }: FragmentProps): ReactNode {
  const [open, setOpen] = useState(false);
  if (!useCase().canWrite || fragment.erased) return null;
  return (
    <>
      <CardAction
        icon={IconLink}
        label="Link"
        hint="Draw a link from this fragment to another."
        onClick={() => setOpen(true)}
      />
      {open && <DrawLinkDialog from={fragment.id} onClose={() => setOpen(false)} />}
    </>
  );
}
