import { NativeSelect, Text } from '@mantine/core';
import { IconStack2 } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { type CommonsLayer, routes } from '@trails/contracts';
import { type ReactNode, useMemo } from 'react';
import { useApi } from '../api/hooks';
import { useCase } from '../app/scope';
import { useUrlState } from '../ui/use-url-state';
import classes from './map.module.css';

const EVERYONE = 'commons';
const FETCHED_FRAGMENTS = 15;

interface Layers {
  /** Absent while the page's own layer is shown. */
  commons?: CommonsLayer;
  /** Its strongest fragments, which a partial map may lack. */
  strongest: string[];
  picker: ReactNode;
}

/** The choice between a page's own layer, the commons and one analyst's part of it. */
export function useLayers(ownLabel: string, hypothesisId?: string): Layers {
  const [layer, setLayer] = useUrlState('layer');
  const query = { hypothesisId, contributorId: layer === null || layer === EVERYONE ? undefined : layer };
  const { data } = useApi(
    routes.getCommonsLayer,
    { params: useCase().params, query },
    { placeholderData: keepPreviousData },
  );
  const commons = layer === null ? undefined : data;
  const strongest = useMemo(
    () => commons?.fragments.slice(0, FETCHED_FRAGMENTS).map(({ id }) => id) ?? [],
    [commons],
  );
  const choices = [
    { value: '', label: ownLabel },
    { value: EVERYONE, label: 'The commons' },
    ...(data?.contributors ?? []).map(({ id, name }) => ({ value: id, label: `${name}’s trails` })),
  ];
  const picker = (
    <div className={classes.layers}>
      <NativeSelect
        aria-label="Layer"
        size="xs"
        w={190}
        leftSection={<IconStack2 size={15} />}
        data={choices}
        value={layer ?? ''}
        onChange={(event) => setLayer(event.currentTarget.value || null)}
      />
      {commons?.fragments.length === 0 && commons.links.length === 0 && (
        <Text size="xs" c="dimmed">
          Nothing here yet{hypothesisId && ' for this hypothesis'}.
        </Text>
      )}
    </div>
  );
  return { commons, strongest, picker };
}

export function describeAmount(commons: CommonsLayer | undefined, fragmentId: string): string | undefined {
  const amount = commons?.fragments.find(({ id }) => id === fragmentId)?.amount;
  return amount
    ? `${amount > 0 ? 'Draws runs' : 'Repels runs'} ${Math.round(Math.abs(amount) * 100)}%`
    : undefined;
}
