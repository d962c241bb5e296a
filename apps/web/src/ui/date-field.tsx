import { TextInput, type TextInputProps } from '@mantine/core';
import { useFocusWithin } from '@mantine/hooks';
import { queryYear } from '@trails/contracts';
import type { ReactNode } from 'react';

/** A day. A year of fewer than four digits is queried, once the typing has left the field. */
export function DateField(props: TextInputProps & { value: string }): ReactNode {
  const { ref, focused } = useFocusWithin<HTMLInputElement>();
  return (
    <TextInput ref={ref} type="date" max="9999-12-31" error={!focused && queryYear(props.value)} {...props} />
  );
}
