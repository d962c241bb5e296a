import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconLink } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import type { FragmentProps } from '../app/shared-props';
import { baseName } from '../evidence/citation';
import { CardAction } from '../ui/card-action';
import { shorten } from '../ui/format';
import { LinkDialog } from './link-dialog';

const TYPING_MS = 200;

function DrawLinkDialog({ from, onClose }: { from: string; onClose: () => void }): ReactNode {
  const [chosen, setChosen] = useState<{ value: string; label: string } | null>(null);
  const [typed, setTyped] = useState('');
  const [q] = useDebouncedValue(typed.trim(), TYPING_MS);
  const hits = useApi(
    routes.searchFragments,
    { params: useCase().params, query: { q, limit: 20 } },
    { enabled: q !== '' && q !== chosen?.label },
  );
  const choices = (hits.data?.items ?? [])
    .filter(({ id }) => id !== from && id !== chosen?.value)
    .map(({ id, documentName, text }) => ({
      value: id,
      label: shorten(`${baseName(documentName)}: ${text}`, 160),
    }));
  return (
    <LinkDialog title="Draw a link" link={{ from, to: chosen?.value ?? '' }} onClose={onClose}>
      <Select
        label="Link to"
        placeholder="Type words from the other fragment"
        required
        searchable
        data-autofocus
        nothingFoundMessage={q && hits.isSuccess ? 'No fragment holds these words' : undefined}
        data={chosen ? [chosen, ...choices] : choices}
        filter={({ options }) => options}
        value={chosen?.value ?? null}
        onChange={(_, option) => setChosen(option)}
        onSearchChange={setTyped}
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
