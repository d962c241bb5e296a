import { Anchor, Breadcrumbs, Button, Group, Stack, Text } from '@mantine/core';
import { IconFolder } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { formatNumber } from '../ui/format';
import { PagedList } from '../ui/paged';

const FOLDERS_PER_PAGE = 40;

/** The way to the folder in the address, and the folders within it. Each step is a link, so Back retraces it. */
export function FolderBrowser(): ReactNode {
  const [search] = useSearchParams();
  const path = search.get('folder') ?? undefined;
  const folders = usePaged(routes.listFolders, {
    params: useCase().params,
    query: { path, limit: FOLDERS_PER_PAGE },
  });
  const linkTo = (folder: string): string => {
    const others = [...search].filter(([name]) => name !== 'folder' && name !== 'inside');
    return `?${new URLSearchParams(folder ? [...others, ['folder', folder]] : others).toString()}`;
  };
  const steps = path?.split('/') ?? [];
  if (!path && folders.items.length === 0) return null;
  return (
    <Stack component="nav" aria-label="Folders" gap="xs">
      <Breadcrumbs separatorMargin={6} style={{ flexWrap: 'wrap' }}>
        {['All folders', ...steps].map((name, depth) =>
          depth === steps.length ? (
            <Text key={depth} size="sm" fw={600} truncate aria-current="location">
              {name}
            </Text>
          ) : (
            <Anchor
              key={depth}
              component={Link}
              to={linkTo(steps.slice(0, depth).join('/'))}
              size="sm"
              truncate
            >
              {name}
            </Anchor>
          ),
        )}
      </Breadcrumbs>
      <Group gap={6}>
        <PagedList paged={folders} empty={null}>
          {(items) =>
            items.map(({ name, path: inner, documentCount }) => (
              <Button
                key={name}
                component={Link}
                to={linkTo(inner)}
                size="xs"
                variant="default"
                maw="100%"
                leftSection={<IconFolder size={15} />}
                rightSection={
                  <Text span size="xs" c="dimmed">
                    {formatNumber(documentCount)}
                  </Text>
                }
              >
                {name}
              </Button>
            ))
          }
        </PagedList>
      </Group>
    </Stack>
  );
}
