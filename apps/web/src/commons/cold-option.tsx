import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AskSlotProps } from '../app/slots';

export default function ColdOption({ options, onChange }: AskSlotProps): ReactNode {
  return (
    <Checkbox
      label="Run cold"
      description="Ignore the commons: what earlier runs found, and what people marked."
      checked={options.cold ?? false}
      onChange={(event) => onChange({ cold: event.currentTarget.checked })}
    />
  );
}
