import {
  Input,
  MultiSelect,
  Paper,
  SegmentedControl,
  Select,
  SimpleGrid,
  Stack,
  Textarea,
} from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type MatchMode, matchModeSchema } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import { useCase } from '../app/scope';
import { SearchBox, useSearchWords } from '../explore/search-box';
import { SearchFrame } from '../search/search-frame';
import { useUrlState } from '../ui/use-url-state';
import { readFilters } from './cell-filters';
import { MatchResults } from './match-results';
import { gridName, useGrids } from './use-grids';

const PASTED = 'pasted';
const PASTING_PAUSE_MS = 500;
const MODES: Record<MatchMode, { label: string; meaning: string }> = {
  exact: { label: 'Exactly', meaning: 'The same words or number, whatever the case, accents and spacing.' },
  surname: { label: 'By surname', meaning: 'Anyone with the same last name. That alone proves no kinship.' },
  near: { label: 'Nearly', meaning: 'Also with two letters or one digit wrong, or a middle name.' },
};

/** By case. A list is too long for the address, and must outlast a visit to a source. */
const pastedLists = new Map<string, string>();

export default function CrossMatchPage(): ReactNode {
  const { caseId } = useCase().params;
  const [search, setSearch] = useSearchParams();
  const [gridId] = useUrlState('table');
  const [columnList, setColumns] = useUrlState('columns');
  const [chosenMode, setMode] = useUrlState('mode');
  const [list, setList] = useState(pastedLists.get(caseId) ?? '');
  const values = useDebouncedValue(list, PASTING_PAUSE_MS)[0]
    .split(/[\n;]/)
    .filter((line) => line.trim());
  const grids = useGrids().items;
  const columnNames = grids.find(({ id }) => id === gridId)?.columns ?? [];
  const columns = columnList?.split(',') ?? [];
  const mode = matchModeSchema.catch('exact').parse(chosenMode);
  const q = useSearchWords();
  const rows = { q: search.get('rows') ?? '', filters: readFilters(search) };
  const from = gridId === null ? undefined : { gridId, columns: columns.map(Number), ...rows };
  const chooseSource = (table: string | null): void =>
    setSearch({ mode, q, ...(table && table !== PASTED && { table }) }, { replace: true });
  return (
    <SearchFrame title="Cross-match">
      <Paper p="lg">
        <SimpleGrid cols={2} spacing="xl">
          <Stack gap="sm">
            <Select
              label="Look for"
              description={
                rows.q || rows.filters.length > 0
                  ? 'Only the rows that you filtered.'
                  : 'A list, or the cells of a table.'
              }
              allowDeselect={false}
              data={[
                { value: PASTED, label: 'A pasted list' },
                ...grids.map((grid) => ({ value: grid.id, label: gridName(grid) })),
              ]}
              value={gridId ?? PASTED}
              onChange={chooseSource}
            />
            {from ? (
              <MultiSelect
                label="Columns"
                description="Several are joined in your order: first name, then last name."
                maxValues={4}
                data={columnNames.map((label, column) => ({ value: String(column), label }))}
                value={columnNames.length > 0 ? columns : []}
                onChange={(chosen) => setColumns(chosen.join() || null)}
              />
            ) : (
              <Textarea
                label="Names or numbers"
                description="One on each line."
                autosize
                minRows={3}
                maxRows={8}
                value={list}
                onChange={({ currentTarget: { value } }) => {
                  pastedLists.set(caseId, value);
                  setList(value);
                }}
              />
            )}
          </Stack>
          <Stack gap="sm">
            <Input.Wrapper label="Match" labelElement="div" description={MODES[mode].meaning}>
              <SegmentedControl
                aria-label="Match"
                mt={5}
                fullWidth
                data={Object.entries(MODES).map(([value, { label }]) => ({ value, label }))}
                value={mode}
                onChange={setMode}
              />
            </Input.Wrapper>
            <Input.Wrapper
              label="Look in"
              labelElement="div"
              description="The whole case, or the hits of a search such as file:report."
            >
              <Stack mt={5}>
                <SearchBox label="Limit to a search" width="100%" />
              </Stack>
            </Input.Wrapper>
          </Stack>
        </SimpleGrid>
      </Paper>
      {(from ? columns : values).length > 0 && (
        <MatchResults body={{ values: from ? [] : values, from, mode, q }} />
      )}
    </SearchFrame>
  );
}
