import { Select, type SelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatPercent } from '../ui/format';

const GRADES = new Map([
  [1, 'Reliable'],
  [0.75, 'Usually reliable'],
  [0.5, 'Fairly reliable'],
  [0.25, 'Doubtful'],
  [0, 'Unreliable'],
]);

export function describeReliability(reliability: number): string {
  return GRADES.get(reliability) ?? `${formatPercent(reliability)} reliable`;
}

interface ReliabilityProps extends Omit<SelectProps, 'value' | 'onChange'> {
  value: number | null;
  onChange: (reliability: number) => void;
}

export function ReliabilityField({ value, onChange, ...select }: ReliabilityProps): ReactNode {
  const grades = [...new Set([...GRADES.keys(), value ?? 1])].sort((a, b) => b - a);
  return (
    <Select
      placeholder="Not rated"
      allowDeselect={false}
      data={grades.map((grade) => ({ value: String(grade), label: describeReliability(grade) }))}
      value={value === null ? null : String(value)}
      onChange={(grade) => onChange(Number(grade))}
      {...select}
    />
  );
}
