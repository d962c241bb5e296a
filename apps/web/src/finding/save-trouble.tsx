import { Alert, Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ErrorAlert } from '../ui/states';
import { ChangedElsewhere } from './save-conclusion';
import type { Conclusion } from './use-conclusion';

/** Why a conclusion is not saved, and the choice to make where another tab has saved one. */
export function SaveTrouble({ conclusion: { error, text, replace } }: { conclusion: Conclusion }): ReactNode {
  if (!(error instanceof ChangedElsewhere)) return <ErrorAlert error={error} />;
  const { theirs } = error;
  const choices = { 'Keep both': `${theirs}\n\n${text}`, 'Keep mine': text, 'Keep the saved one': theirs };
  return (
    <Alert color="amber" title="Another version was saved since you began">
      <Text className="evidence" dir="auto" mb="xs">
        {theirs}
      </Text>
      <Group gap="xs">
        {Object.entries(choices).map(([label, kept]) => (
          <Button key={label} size="xs" variant="default" onClick={() => replace(theirs, kept)}>
            {label}
          </Button>
        ))}
      </Group>
    </Alert>
  );
}
