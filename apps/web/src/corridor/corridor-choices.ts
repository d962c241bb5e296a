import type { Corridor } from '@trails/contracts';
import { count } from '../ui/format';

/** For a `Select`. Each value is a rank, from 1. */
export const corridorChoices = (corridors: Corridor[]): { value: string; label: string }[] =>
  corridors.map(({ steps, support }, index) => ({
    value: String(index + 1),
    label: `${index === 0 ? 'Best' : `Number ${index + 1}`}: ${count(steps.length, 'fragment')}, ${support}`,
  }));
