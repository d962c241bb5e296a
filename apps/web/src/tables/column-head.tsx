import { ActionIcon, Group, Menu, Table, TextInput, UnstyledButton } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import {
  IconArrowDown,
  IconArrowUp,
  IconChartBar,
  IconDotsVertical,
  IconListSearch,
} from '@tabler/icons-react';
import type { GridView } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { TYPING_PAUSE_MS } from '../ui/use-typed';
import { useUrlState } from '../ui/use-url-state';
import { filterName } from './cell-filters';
import classes from './tables.module.css';

interface ColumnHeadProps {
  name: string;
  column: number;
  sort: GridView['sort'];
  crossMatchPath: string;
}

export function ColumnHead({ name, column, sort, crossMatchPath }: ColumnHeadProps): ReactNode {
  const [filter, setFilter] = useUrlState(filterName(column));
  const [, setSort] = useUrlState('sort');
  const [, countBy] = useUrlState('count');
  // Only while the field is in use. Otherwise the address decides, which a count can change too.
  const [typed, setTyped] = useState<string | null>(null);
  const settle = useDebouncedCallback((value: string) => setFilter(value || null), TYPING_PAUSE_MS);
  const direction = sort?.column !== column ? undefined : sort.descending ? 'descending' : 'ascending';
  const Arrow = sort?.descending ? IconArrowDown : IconArrowUp;
  const nextSort = { none: String(column), ascending: `-${column}`, descending: null }[direction ?? 'none'];
  return (
    <Table.Th aria-sort={direction}>
      <Group gap={2} wrap="nowrap">
        <UnstyledButton className={classes.sort} title="Sort" onClick={() => setSort(nextSort)}>
          {name}
          {direction && <Arrow size={14} aria-hidden />}
        </UnstyledButton>
        <Menu position="bottom-end">
          <Menu.Target>
            <ActionIcon variant="subtle" color="gray" size="sm" aria-label={`More for ${name}`}>
              <IconDotsVertical size={14} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item leftSection={<IconChartBar size={15} />} onClick={() => countBy(String(column))}>
              Count by this column
            </Menu.Item>
            <Menu.Item leftSection={<IconListSearch size={15} />} component={Link} to={crossMatchPath}>
              Cross-match this column
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </Group>
      <TextInput
        size="xs"
        mt={4}
        aria-label={`Filter ${name}`}
        placeholder="Filter"
        value={typed ?? filter ?? ''}
        onChange={({ currentTarget: { value } }) => {
          setTyped(value);
          settle(value);
        }}
        onBlur={() => {
          settle.flush();
          setTyped(null);
        }}
      />
    </Table.Th>
  );
}
