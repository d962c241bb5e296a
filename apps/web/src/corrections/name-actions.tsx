import { Button, Checkbox, ScrollArea, Stack, TagsInput, Text } from '@mantine/core';
import { IconAddressBook } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { FormDialog } from '../ui/dialogs';
import { shorten } from '../ui/format';
import { PagedList } from '../ui/paged';
import { Empty } from '../ui/states';
import { useTyped } from '../ui/use-typed';
import { APPLIES_TO_NEW_RUNS, useEdit } from './use-edit';

interface NameProps {
  name: string;
  /** Picks among namesakes. */
  via?: string;
}

interface DialogProps extends NameProps {
  onClose: () => void;
}

function MergeDialog({ name, onClose }: DialogProps): ReactNode {
  const edit = useEdit();
  const [others, setOthers] = useState<string[]>([]);
  const [q, setTyped] = useTyped();
  const known = useApi(
    routes.listNames,
    { params: useCase().params, query: { q, limit: 20 } },
    { enabled: q !== '' },
  );
  const submit = (): Promise<unknown> => edit({ kind: 'merge-names', names: [name, ...others] });
  return (
    <FormDialog
      title={`Merge other names into ${name}`}
      submitLabel="Merge"
      onSubmit={submit}
      onClose={onClose}
    >
      <TagsInput
        label="Also known as"
        description="Nicknames, other spellings and code names."
        data-autofocus
        splitChars={[]}
        data={[...new Set(known.data?.items.map((item) => item.name))].filter((other) => other !== name)}
        value={others}
        onChange={setOthers}
        onSearchChange={setTyped}
      />
      <Text size="sm" c="dimmed">
        {APPLIES_TO_NEW_RUNS}
      </Text>
    </FormDialog>
  );
}

function SplitDialog({ name, via, onClose }: DialogProps): ReactNode {
  const edit = useEdit();
  const [fragmentIds, setFragmentIds] = useState<string[]>([]);
  const mentions = usePaged(routes.listMentions, {
    params: useCase().params,
    query: { name, via, limit: 50 },
  });
  const submit = async (): Promise<unknown> => {
    if (fragmentIds.length === 0) throw new Error('Tick the fragments that mean somebody else.');
    return edit({ kind: 'split-name', name, fragmentIds });
  };
  return (
    <FormDialog title={`Split ${name}`} submitLabel="Split" size="xl" onSubmit={submit} onClose={onClose}>
      <Checkbox.Group
        label="The fragments where this name means somebody else"
        description={APPLIES_TO_NEW_RUNS}
        value={fragmentIds}
        onChange={setFragmentIds}
      >
        <ScrollArea.Autosize mah="50vh" mt="sm">
          <Stack gap="sm">
            <PagedList paged={mentions} empty={<Empty icon={IconAddressBook} title="No mentions" />}>
              {(items) =>
                items.map(({ id, text, documentName }) => (
                  <Checkbox key={id} value={id} label={shorten(text, 300)} description={documentName} />
                ))
              }
            </PagedList>
          </Stack>
        </ScrollArea.Autosize>
      </Checkbox.Group>
    </FormDialog>
  );
}

export function NameActions({ name, via }: NameProps): ReactNode {
  const [dialog, setDialog] = useState<'merge' | 'split'>();
  const close = (): void => setDialog(undefined);
  if (!useCase().canWrite) return null;
  return (
    <>
      <Button variant="default" onClick={() => setDialog('merge')}>
        Merge…
      </Button>
      <Button variant="default" onClick={() => setDialog('split')}>
        Split…
      </Button>
      {dialog === 'merge' && <MergeDialog name={name} onClose={close} />}
      {dialog === 'split' && <SplitDialog name={name} via={via} onClose={close} />}
    </>
  );
}
