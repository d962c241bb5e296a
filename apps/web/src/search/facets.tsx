import { Button, Paper, Stack, Text } from '@mantine/core';
import type { Facet } from '@trails/contracts';
import { type ReactNode, useState } from 'react';
import { baseName } from '../evidence/citation';
import { formatNumber, formatSourceDate } from '../ui/format';
import { CountButton } from './count-button';

const FIRST_VALUES = 5;
const TITLES: Record<Facet['field'], string> = {
  source: 'From',
  to: 'To',
  date: 'Date',
  type: 'File type',
  file: 'File',
};
const LABELS: Partial<Record<Facet['field'], (value: string) => string>> = {
  date: formatSourceDate,
  file: baseName,
};

interface FacetProps {
  total: number;
  onChoose: (filter: string) => void;
}

function FacetList({
  facet: { field, values, valueCount },
  total,
  onChoose,
}: FacetProps & { facet: Facet }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const ranked = values.toSorted((left, right) => right.count - left.count);
  const shown = isOpen ? values : values.filter((value) => ranked.indexOf(value) < FIRST_VALUES);
  return (
    <section aria-label={TITLES[field]}>
      <h2 className="eyebrow" style={{ margin: '0 8px 4px' }}>
        {TITLES[field]}
      </h2>
      {shown.map(({ value, count, filter }) => (
        <CountButton
          key={value}
          label={LABELS[field]?.(value) ?? value}
          title={value}
          count={count}
          onClick={count < total ? () => onChoose(filter) : undefined}
        />
      ))}
      {values.length > FIRST_VALUES && (
        <Button variant="subtle" size="compact-xs" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Fewer' : 'More'}
        </Button>
      )}
      {isOpen && valueCount > values.length && (
        <Text span size="xs" c="dimmed">
          The commonest of {formatNumber(valueCount)}
        </Text>
      )}
    </section>
  );
}

export function Facets({ facets, ...props }: FacetProps & { facets: Facet[] }): ReactNode {
  return (
    <Paper component="aside" aria-label="Narrow the hits" p="sm">
      <Stack gap="md">
        {facets.map((facet) => (
          <FacetList key={facet.field} facet={facet} {...props} />
        ))}
      </Stack>
    </Paper>
  );
}
