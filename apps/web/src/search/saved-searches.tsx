import { ActionIcon, Anchor, Button, Code, Group, Stack, Text, TextInput } from '@mantine/core';
import { IconBookmarkPlus, IconTrash } from '@tabler/icons-react';
import { routes, type SavedSearch, type SearchRequest } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { api } from '../api/client';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { ConfirmDialog, FormDialog } from '../ui/dialogs';
import { Section } from '../ui/page';

export function SaveSearchButton({ search }: { search: SearchRequest }): ReactNode {
  const { params, canWrite } = useCase();
  const [name, setName] = useState<string | null>(null);
  if (!canWrite) return null;
  return (
    <>
      <Button
        variant="default"
        size="xs"
        leftSection={<IconBookmarkPlus size={15} />}
        onClick={() => setName('')}
      >
        Save search
      </Button>
      {name !== null && (
        <FormDialog
          title="Save this search"
          submitLabel="Save"
          onSubmit={() => api(routes.saveSearch, { params, body: { ...search, name } })}
          onClose={() => setName(null)}
        >
          <TextInput
            label="Name"
            description="Everyone on the case sees it. It also finds evidence that is added later."
            required
            data-autofocus
            maxLength={200}
            value={name}
            onChange={(event) => setName(event.currentTarget.value)}
          />
        </FormDialog>
      )}
    </>
  );
}

export function useSavedSearches(): SavedSearch[] {
  return useApi(routes.listSavedSearches, { params: useCase().params }).data?.items ?? [];
}

export const searchLink = ({ q, sort }: SearchRequest): string => `?${new URLSearchParams({ q, sort })}`;

export function SavedSearches(): ReactNode {
  const { params, canWrite } = useCase();
  const saved = useSavedSearches();
  const [doomed, setDoomed] = useState<SavedSearch | null>(null);
  if (saved.length === 0) return null;
  return (
    <Section title="Saved searches">
      <Stack gap={6}>
        {saved.map((search) => (
          <Group key={search.id} gap="sm" wrap="nowrap">
            <Anchor component={Link} to={searchLink(search)} size="sm" fw={600}>
              {search.name}
            </Anchor>
            <Text size="sm" truncate flex={1}>
              <Code>{search.q}</Code>
            </Text>
            <Text size="xs" c="dimmed">
              {search.author.name}
            </Text>
            {canWrite && (
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={`Delete ${search.name}`}
                onClick={() => setDoomed(search)}
              >
                <IconTrash size={15} />
              </ActionIcon>
            )}
          </Group>
        ))}
      </Stack>
      {doomed && (
        <ConfirmDialog
          title="Delete this saved search?"
          submitLabel="Delete"
          danger
          onConfirm={() => api(routes.deleteSavedSearch, { params: { ...params, searchId: doomed.id } })}
          onClose={() => setDoomed(null)}
        >
          “{doomed.name}” goes for everyone on the case.
        </ConfirmDialog>
      )}
    </Section>
  );
}
