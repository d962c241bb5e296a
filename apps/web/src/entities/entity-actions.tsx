import { Button, Checkbox, Menu, ScrollArea, Stack, TagsInput, Text, TextInput } from '@mantine/core';
import { IconAddressBook, IconChevronDown } from '@tabler/icons-react';
import { ENTITY_TYPES, type EntityChange, type EntitySummary, routes } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { api } from '../api/client';
import { useAction, useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { APPLIES_TO_NEW_RUNS } from '../corrections/use-edit';
import { FormDialog } from '../ui/dialogs';
import { formatSourceDate, shorten } from '../ui/format';
import { PagedList } from '../ui/paged';
import { Empty } from '../ui/states';
import { useTyped } from '../ui/use-typed';
import { fullLabel } from './entity-links';
import { TYPE_WORDS, TypeIcon } from './entity-types';

interface DialogProps {
  entity: EntitySummary;
  onClose: () => void;
}

const EXCERPT = { before: 100, length: 300 };

function MergeDialog({ entity, onClose }: DialogProps): ReactNode {
  const { params } = useCase();
  const [chosen, setChosen] = useState<{ label: string; id?: string }[]>([]);
  const [q, setTyped] = useTyped();
  const known = useApi(routes.listEntities, { params, query: { q, limit: 20 } }, { enabled: q !== '' });
  const offered = (known.data?.items ?? [])
    .filter(({ id }) => id !== entity.id)
    .map((each) => ({ label: fullLabel(each), id: each.id }));
  const choose = (labels: string[]): void =>
    setChosen(
      labels.map((label) => [...chosen, ...offered].find((each) => each.label === label) ?? { label }),
    );
  const submit = (): Promise<unknown> =>
    api(routes.mergeEntities, {
      params: { ...params, entityId: entity.id },
      body: {
        entityIds: chosen.flatMap(({ id }) => id ?? []),
        spellings: chosen.flatMap(({ id, label }) => (id ? [] : label)),
      },
    });
  return (
    <FormDialog
      title={`Merge other names into ${fullLabel(entity)}`}
      submitLabel="Merge"
      onSubmit={submit}
      onClose={onClose}
    >
      <TagsInput
        label="Also known as"
        description="Other spellings, nicknames, handles and addresses."
        data-autofocus
        splitChars={[]}
        data={[...new Set(offered.map(({ label }) => label))]}
        filter={({ options }) => options}
        value={chosen.map(({ label }) => label)}
        onChange={choose}
        onSearchChange={setTyped}
      />
      <Text size="sm" c="dimmed">
        {APPLIES_TO_NEW_RUNS}
      </Text>
    </FormDialog>
  );
}

function excerpt(text: string, matches: string[]): string {
  const start = text.indexOf(matches[0] ?? '') - EXCERPT.before;
  return shorten(start > 0 ? `…${text.slice(start)}` : text, EXCERPT.length);
}

function SplitDialog({ entity, onClose }: DialogProps): ReactNode {
  const params = { ...useCase().params, entityId: entity.id };
  const [fragmentIds, setFragmentIds] = useState<string[]>([]);
  const [qualifier, setQualifier] = useState('');
  const mentions = usePaged(routes.listEntityMentions, { params, query: { limit: 50 } });
  const submit = async (): Promise<unknown> => {
    if (fragmentIds.length === 0) throw new Error('Tick the fragments that mean somebody else.');
    return api(routes.splitEntity, {
      params,
      body: { fragmentIds, qualifier: qualifier.trim() || undefined },
    });
  };
  return (
    <FormDialog
      title={`Split ${fullLabel(entity)}`}
      submitLabel="Split"
      size="xl"
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput
        label="Tell the namesake apart as"
        description="It is shown after the name."
        placeholder="the driver"
        maxLength={100}
        data-autofocus
        value={qualifier}
        onChange={(event) => setQualifier(event.currentTarget.value)}
      />
      <Checkbox.Group
        label="The fragments where this name means somebody else"
        description={APPLIES_TO_NEW_RUNS}
        value={fragmentIds}
        onChange={setFragmentIds}
      >
        <ScrollArea.Autosize mah="45vh" mt="sm">
          <Stack gap="sm">
            <PagedList paged={mentions} empty={<Empty icon={IconAddressBook} title="No mentions" />}>
              {(items) =>
                items.map(({ id, text, matches, documentName, date }) => (
                  <Checkbox
                    key={id}
                    value={id}
                    label={excerpt(text, matches)}
                    description={date ? `${documentName} · ${formatSourceDate(date)}` : documentName}
                  />
                ))
              }
            </PagedList>
          </Stack>
        </ScrollArea.Autosize>
      </Checkbox.Group>
    </FormDialog>
  );
}

export function EntityActions({ entity }: { entity: EntitySummary }): ReactNode {
  const { params, canWrite } = useCase();
  const [dialog, setDialog] = useState<'merge' | 'split'>();
  const action = useAction(routes.changeEntity);
  const change = (body: EntityChange): void =>
    action.mutate({ params: { ...params, entityId: entity.id }, body });
  const close = (): void => setDialog(undefined);
  if (!canWrite) return null;
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" rightSection={<IconChevronDown size={14} />}>
            Retype
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {ENTITY_TYPES.map((type) => (
            <Menu.Item
              key={type}
              leftSection={<TypeIcon type={type} />}
              disabled={type === entity.type}
              onClick={() => change({ type })}
            >
              {TYPE_WORDS[type].one}
            </Menu.Item>
          ))}
          {entity.typedBy === 'analyst' && (
            <Menu.Item onClick={() => change({ type: null })}>Back to the type that was found</Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      <Button variant="default" onClick={() => setDialog('merge')}>
        Merge…
      </Button>
      <Button variant="default" onClick={() => setDialog('split')}>
        Split…
      </Button>
      <Button variant="default" onClick={() => change({ isHidden: !entity.isHidden })}>
        {entity.isHidden ? 'Show again' : 'Hide'}
      </Button>
      {dialog === 'merge' && <MergeDialog entity={entity} onClose={close} />}
      {dialog === 'split' && <SplitDialog entity={entity} onClose={close} />}
    </>
  );
}
