import {
  Button,
  Checkbox,
  Group,
  Loader,
  Menu,
  NumberInput,
  Popover,
  SimpleGrid,
  Stack,
  TextInput,
} from '@mantine/core';
import { IconArrowBackUp, IconChevronDown, IconFilter } from '@tabler/icons-react';
import {
  type ChartFilter,
  DEFAULT_LINES_PER_NODE,
  ENTITY_TYPES,
  MOST_LINES_PER_NODE,
  TIE_KINDS,
  TIE_LABELS,
  typesShownBy,
} from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { TYPE_WORDS } from '../entities/entity-types';
import classes from './chart.module.css';
import { EntitySelect } from './entity-select';
import type { ChartEditor } from './use-chart';
import { useSelection } from './use-selection';

function Choices<Value extends string>(props: {
  label: string;
  all: readonly Value[];
  chosen: readonly Value[];
  nameOf: (value: Value) => string;
  onChange: (chosen: Value[]) => void;
}): ReactNode {
  const { label, all, chosen, nameOf, onChange } = props;
  return (
    <Checkbox.Group
      label={label}
      value={[...chosen]}
      onChange={(next) => onChange(all.filter((each) => next.includes(each)))}
    >
      <Stack gap={5} mt={5}>
        {all.map((value) => (
          <Checkbox key={value} size="xs" value={value} label={nameOf(value)} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}

function Days({
  filter,
  onChange,
}: {
  filter: ChartFilter;
  onChange: (change: ChartFilter) => void;
}): ReactNode {
  // A date field reports the year 0002 on the way to 2014, and the chart is not to be drawn for that.
  const [typed, setTyped] = useState({ from: filter.from ?? '', to: filter.to ?? '' });
  const isWhole = (day: string): boolean => day === '' || /^[12]\d{3}-/.test(day);
  const isBackwards = ({ from, to }: typeof typed): boolean => to !== '' && isWhole(to) && from > to;
  const type = (change: Partial<typeof typed>): void => {
    const next = { ...typed, ...change };
    setTyped(next);
    if (isWhole(next.from) && isWhole(next.to) && !isBackwards(next))
      onChange({ from: next.from || undefined, to: next.to || undefined });
  };
  return (
    <>
      <TextInput
        size="xs"
        type="date"
        label="First day"
        value={typed.from}
        onChange={(event) => type({ from: event.currentTarget.value })}
      />
      <TextInput
        size="xs"
        type="date"
        label="Last day"
        error={isBackwards(typed) && 'Before the first day'}
        value={typed.to}
        onChange={(event) => type({ to: event.currentTarget.value })}
      />
    </>
  );
}

function Filters({ editor }: { editor: ChartEditor }): ReactNode {
  const { filter } = editor.view;
  const [resets, setResets] = useState(0);
  const change = (part: ChartFilter): void => editor.setFilter({ ...filter, ...part });
  const inUse = [filter.types, filter.kinds, filter.from ?? filter.to].filter(Boolean).length;
  return (
    <Popover position="bottom-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button size="xs" variant={inUse > 0 ? 'light' : 'default'} leftSection={<IconFilter size={14} />}>
          Filter{inUse > 0 && ` (${inUse})`}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <SimpleGrid cols={2} spacing="lg" verticalSpacing="sm" style={{ alignItems: 'start' }}>
          <Choices
            label="Entities"
            all={ENTITY_TYPES}
            chosen={typesShownBy(filter)}
            nameOf={(type) => TYPE_WORDS[type].many}
            onChange={(types) => change({ types })}
          />
          <Choices
            label="Lines"
            all={TIE_KINDS}
            chosen={filter.kinds ?? TIE_KINDS}
            nameOf={(kind) => TIE_LABELS[kind]}
            onChange={(kinds) => change({ kinds })}
          />
          <Days key={resets} filter={filter} onChange={change} />
          <NumberInput
            size="xs"
            label="Strongest lines of each"
            min={1}
            max={MOST_LINES_PER_NODE}
            clampBehavior="strict"
            allowDecimal={false}
            value={filter.linesPerNode ?? DEFAULT_LINES_PER_NODE}
            onChange={(value) => typeof value === 'number' && change({ linesPerNode: value })}
          />
          <Stack gap={6} align="flex-start">
            <Checkbox
              size="xs"
              label="Keep undated passages"
              disabled={!filter.from && !filter.to}
              checked={filter.includeUndated ?? false}
              onChange={(event) => change({ includeUndated: event.currentTarget.checked })}
            />
            <Button
              size="xs"
              variant="default"
              onClick={() => {
                editor.setFilter({});
                setResets(resets + 1);
              }}
            >
              Reset the filter
            </Button>
          </Stack>
        </SimpleGrid>
      </Popover.Dropdown>
    </Popover>
  );
}

export function Toolbar({ editor }: { editor: ChartEditor }): ReactNode {
  const [, select] = useSelection();
  const [picks, setPicks] = useState(0);
  return (
    <Group className={classes.toolbar} gap="xs">
      <EntitySelect
        key={picks}
        size="xs"
        w={190}
        aria-label="Find or add an entity"
        placeholder="Find or add an entity"
        value={null}
        onChange={(entity) => {
          if (!entity) return;
          if (!editor.chart?.nodes.some(({ id, isShown }) => isShown && id === entity.id))
            editor.add([entity.id], true);
          select(entity.id);
          setPicks(picks + 1);
        }}
      />
      <Filters editor={editor} />
      <Menu position="bottom-start">
        <Menu.Target>
          <Button size="xs" variant="default" rightSection={<IconChevronDown size={14} />}>
            Arrange
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={editor.tidy}>Lay out afresh</Menu.Item>
          <Menu.Item onClick={() => editor.restart()}>Start from the most mentioned</Menu.Item>
          <Menu.Item onClick={() => editor.restart([])}>Clear the chart</Menu.Item>
          <Menu.Item disabled={!editor.isChanged} onClick={editor.discard}>
            Discard my changes
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Button
        size="xs"
        variant="default"
        leftSection={<IconArrowBackUp size={14} />}
        disabled={!editor.undo}
        onClick={editor.undo}
      >
        Undo
      </Button>
      {editor.isBusy && <Loader size="xs" type="dots" color="gray.5" role="status" aria-label="Drawing" />}
    </Group>
  );
}
