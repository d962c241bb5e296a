import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AskProps } from '../app/shared-props';

export function ColdOption({ options, onChange }: AskProps): ReactNode {
  return (
    <Checkbox
      label="Run cold"
      description="Ignore the commons: what earlier runs found, and what people marked."
      checked={options.cold ?? false}
      onChange={(event) => onChange({ cold: event.currentTarget.checked })}
    />
  );
}
