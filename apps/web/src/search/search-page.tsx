import { Button, Group, Menu, Popover, SegmentedControl, Stack } from '@mantine/core';
import { IconBookmarks, IconHelp, IconMessageQuestion, IconZoomQuestion } from '@tabler/icons-react';
import { hitOrderSchema, routes } from '@trails/contracts';
import { narrowQuery, queryFault } from '@trails/graph/query';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { api } from '../api/client';
import { useApi, usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { HitList, HITS_PER_PAGE } from '../explore/hit-list';
import { NameLinks } from '../explore/name-links';
import { SearchBox, useSearchWords } from '../explore/search-box';
import { changesEvidence } from '../map/use-case-map';
import { ExportButton } from '../ui/export-button';
import { count } from '../ui/format';
import { Section } from '../ui/page';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { Facets } from './facets';
import { SavedSearches, SaveSearchButton, searchLink, useSavedSearches } from './saved-searches';
import { SearchFrame } from './search-frame';
import classes from './search.module.css';
import { SyntaxHelp } from './syntax-help';

const ORDERS = [
  { value: 'relevance', label: 'Best match' },
  { value: 'newest', label: 'Newest' },
  { value: 'oldest', label: 'Oldest' },
];

function Results({ q }: { q: string }): ReactNode {
  const { params, path, canWrite } = useCase();
  const navigate = useNavigate();
  const [order, setOrder] = useUrlState('sort');
  const search = { q, sort: hitOrderSchema.catch('relevance').parse(order) };
  const hits = usePaged(
    routes.searchFragments,
    { params, query: { ...search, limit: HITS_PER_PAGE } },
    { refreshOn: changesEvidence },
  );
  const { total = 0, facets = [] } = hits.first ?? {};
  const names =
    useApi(routes.listNames, { params, query: { q, limit: 8 } }, { enabled: /^[^"():*~]{1,100}$/.test(q) })
      .data?.items ?? [];
  const empty = (
    <Empty icon={IconZoomQuestion} title="No fragment holds all of that">
      Try fewer words, or end a word with ~ to allow other spellings.
    </Empty>
  );
  return (
    <>
      <Group gap="xs">
        <SegmentedControl
          aria-label="Order"
          size="xs"
          mr="auto"
          data={ORDERS}
          value={search.sort}
          onChange={setOrder}
        />
        <SaveSearchButton search={search} />
        {total > 0 && (
          <ExportButton fileName="hits.csv" load={() => api(routes.exportHits, { params, query: search })}>
            Export hits
          </ExportButton>
        )}
        {total > 0 && canWrite && (
          <Button
            component={Link}
            to={`${path}?${new URLSearchParams({ within: q })}`}
            variant="light"
            size="xs"
            leftSection={<IconMessageQuestion size={15} />}
          >
            Ask within these hits
          </Button>
        )}
      </Group>
      <div className={classes.withAside}>
        <Stack>
          {names.length > 0 && <NameLinks names={names} />}
          <HitList
            paged={hits}
            summary={`${count(total, 'fragment')}, ${search.sort === 'relevance' ? 'best match' : search.sort} first`}
            empty={empty}
          />
        </Stack>
        {facets.length > 0 && (
          <Facets
            facets={facets}
            total={total}
            onChoose={(filter) => void navigate(searchLink({ ...search, q: narrowQuery(q, filter) }))}
          />
        )}
      </div>
    </>
  );
}

function Shortcuts(): ReactNode {
  const saved = useSavedSearches();
  return (
    <>
      {saved.length > 0 && (
        <Menu position="bottom-end">
          <Menu.Target>
            <Button variant="subtle" color="gray" leftSection={<IconBookmarks size={16} />}>
              Saved
            </Button>
          </Menu.Target>
          <Menu.Dropdown mah="70vh" maw={420} style={{ overflowY: 'auto' }}>
            {saved.map((search) => (
              <Menu.Item key={search.id} component={Link} to={searchLink(search)} title={search.q}>
                {search.name}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
      <Popover position="bottom-end" shadow="md" width={680}>
        <Popover.Target>
          <Button variant="subtle" color="gray" leftSection={<IconHelp size={16} />}>
            How to search
          </Button>
        </Popover.Target>
        <Popover.Dropdown>
          <SyntaxHelp />
        </Popover.Dropdown>
      </Popover>
    </>
  );
}

export default function SearchPage(): ReactNode {
  const q = useSearchWords();
  return (
    <SearchFrame title="Search" actions={q && <Shortcuts />}>
      <SearchBox label="Search the full text" autoFocus />
      {q && !queryFault(q) ? (
        <Results q={q} />
      ) : (
        <>
          <SavedSearches />
          <Section title="How to search">
            <SyntaxHelp />
          </Section>
        </>
      )}
    </SearchFrame>
  );
}
