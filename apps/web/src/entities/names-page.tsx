import { Badge, Button, Chip, Group, Paper, Stack, Tabs, Text } from '@mantine/core';
import { IconAddressBook, IconDownload } from '@tabler/icons-react';
import { ENTITY_TYPES, entityQuerySchema, routes, routeUrl } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { SearchBox, useSearchWords } from '../explore/search-box';
import { formatNumber } from '../ui/format';
import { Page } from '../ui/page';
import { PagedList, PagedTable } from '../ui/paged';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { DUPLICATE_COLUMNS } from './duplicates';
import classes from './entities.module.css';
import { entityPath, fullLabel } from './entity-links';
import { TYPE_WORDS, TypeIcon } from './entity-types';

const KINDS = [...ENTITY_TYPES.map((type) => [type, TYPE_WORDS[type].many]), ['hidden', 'Hidden']];

function EntityList(): ReactNode {
  const { params, path } = useCase();
  const [asked, setType] = useUrlState('type');
  const type = entityQuerySchema.shape.type.safeParse(asked).data;
  const entities = usePaged(routes.listEntities, {
    params,
    query: { q: useSearchWords(), type, limit: 102 },
  });
  const counts = entities.first?.counts ?? {};
  return (
    <>
      <SearchBox label="Filter names" plain />
      <Chip.Group value={type ?? ''} onChange={(value) => setType(String(value) || null)}>
        <Group gap={6} role="radiogroup" aria-label="Type">
          <Chip value="">All</Chip>
          {KINDS.filter(([kind]) => counts[kind] || kind === type).map(([kind, words]) => (
            <Chip key={kind} value={kind}>
              {words} · {formatNumber(counts[kind] ?? 0)}
            </Chip>
          ))}
        </Group>
      </Chip.Group>
      <PagedList paged={entities} empty={<Empty icon={IconAddressBook} title="No such names" />}>
        {(items) => (
          <Paper component="ul" className={classes.list}>
            {items.map((entity) => (
              <li key={entity.id}>
                <Link to={entityPath(path, entity.id)} className={classes.entry}>
                  <TypeIcon type={entity.type} />
                  <Text component="span" size="sm" truncate flex={1}>
                    {fullLabel(entity)}
                  </Text>
                  <Text component="span" size="sm" c="dimmed">
                    {formatNumber(entity.mentionCount)}
                  </Text>
                </Link>
              </li>
            ))}
          </Paper>
        )}
      </PagedList>
    </>
  );
}

export default function NamesPage(): ReactNode {
  const { params, canWrite } = useCase();
  const [view, setView] = useUrlState('view');
  const duplicates = usePaged(routes.listDuplicates, { params, query: { limit: 30 } });
  const total = duplicates.first?.total ?? 0;
  const noDuplicates = (
    <Paper>
      <Empty icon={IconAddressBook} title="No likely duplicates">
        To merge any two names, open one and choose Merge.
      </Empty>
    </Paper>
  );
  return (
    <Page
      title="Names"
      description="The people, organisations, places and identifiers in the evidence, with how many fragments name each. They are found automatically, so some will be wrong: open one to correct it."
      actions={
        canWrite && (
          <Button
            component="a"
            href={routeUrl(routes.exportEntities, { params })}
            download
            variant="default"
            leftSection={<IconDownload size={16} />}
          >
            Export CSV
          </Button>
        )
      }
    >
      <Tabs
        value={view === 'duplicates' ? view : 'all'}
        onChange={(value) => setView(value === 'all' ? null : value)}
        keepMounted={false}
      >
        <Tabs.List>
          <Tabs.Tab value="all">People and things</Tabs.Tab>
          <Tabs.Tab
            value="duplicates"
            rightSection={total > 0 && <Badge variant="default">{formatNumber(total)}</Badge>}
          >
            Likely duplicates
          </Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="all" pt="lg">
          <Stack>
            <EntityList />
          </Stack>
        </Tabs.Panel>
        <Tabs.Panel value="duplicates" pt="lg">
          <Stack>
            <PagedTable
              label="Likely duplicates"
              paged={duplicates}
              columns={DUPLICATE_COLUMNS}
              empty={noDuplicates}
            />
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
