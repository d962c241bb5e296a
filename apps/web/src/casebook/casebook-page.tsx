import { Button, Group, Paper, Select, Stack, Text } from '@mantine/core';
import { IconNotebook } from '@tabler/icons-react';
import { type CasebookEntry, routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { usePaged } from '../api/hooks';
import { useCase } from '../app/scope';
import { FragmentDrawer } from '../evidence/fragment-drawer';
import { useHypothesisName } from '../hypotheses/use-hypothesis-name';
import { count } from '../ui/format';
import { PagedList } from '../ui/paged';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { CasebookFrame } from './casebook-frame';
import { EntryCard } from './entry-card';
import { changesCasebook, useCasebookIndex } from './use-casebook';

const ENTRIES_PER_PAGE = 40;

/** A marked fragment gets a new id when it is first saved, and its card must not start afresh for that. */
function keyOf(entry: CasebookEntry, all: CasebookEntry[]): string {
  const whole = all.find(({ fragment, quote }) => !quote && fragment.id === entry.fragment.id);
  return whole === entry ? entry.fragment.id : entry.id;
}

function Filter({ name, data }: { name: string; data: { value: string; label: string }[] }): ReactNode {
  const [value, setValue] = useUrlState(name);
  return (
    <Select
      flex="1 1 170px"
      aria-label={`Filter by ${name}`}
      placeholder={`Any ${name}`}
      searchable
      limit={100}
      nothingFoundMessage="None in the casebook"
      data={data}
      value={value}
      onChange={setValue}
    />
  );
}

function Filters(): ReactNode {
  const { tags = [], people = [], hypotheses = [] } = useCasebookIndex() ?? {};
  const nameOf = useHypothesisName();
  const offered = [...useCase().state.hypotheses, ...hypotheses.filter(({ state }) => state !== 'active')];
  const byId = new Map(offered.map((each) => [each.id, nameOf(each)]));
  return (
    <Group gap="xs">
      <Filter
        name="tag"
        data={tags.map(({ tag, count: total }) => ({ value: tag, label: `${tag} (${total})` }))}
      />
      <Filter name="person" data={people.map(({ id, name }) => ({ value: id, label: name }))} />
      <Filter name="hypothesis" data={Array.from(byId, ([value, label]) => ({ value, label }))} />
    </Group>
  );
}

export default function CasebookPage(): ReactNode {
  const { params, path } = useCase();
  const [search] = useSearchParams();
  const chosen = ['tag', 'person', 'hypothesis', 'of'].map((name) => search.get(name) ?? undefined);
  const [tag, personId, hypothesisId, fragmentId] = chosen;
  const entries = usePaged(
    routes.listCasebook,
    { params, query: { tag, personId, hypothesisId, fragmentId, limit: ENTRIES_PER_PAGE } },
    { refreshOn: changesCasebook },
  );
  const isFiltered = chosen.some(Boolean);
  const empty = (
    <Paper>
      <Empty icon={IconNotebook} title={isFiltered ? 'No such entries' : 'Nothing collected yet'}>
        {!isFiltered &&
          'Choose Save, Tag or Weigh under any fragment, or select some of its words to save them as a quotation.'}
      </Empty>
    </Paper>
  );
  return (
    <CasebookFrame
      title="Casebook"
      description="What this case’s analysts have saved, tagged, or marked for or against, newest first."
    >
      <Stack gap="xs">
        <Filters />
        <Group gap="xs" mih={22}>
          <Text size="sm" c="dimmed" role="status">
            {entries.first && count(entries.first.total, 'entry', 'entries')}
            {fragmentId && ' from one fragment'}
          </Text>
          {isFiltered && (
            <Button component={Link} to={`${path}/casebook`} size="compact-xs" variant="subtle">
              Show all
            </Button>
          )}
        </Group>
        <PagedList paged={entries} empty={empty}>
          {(items) => (
            <Stack component="ul" aria-label="Entries" gap="sm" p={0} m={0} style={{ listStyle: 'none' }}>
              {items.map((entry) => (
                <EntryCard key={keyOf(entry, items)} entry={entry} />
              ))}
            </Stack>
          )}
        </PagedList>
      </Stack>
      <FragmentDrawer />
    </CasebookFrame>
  );
}
