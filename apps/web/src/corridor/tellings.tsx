import { Box, Text } from '@mantine/core';
import type { RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { baseName, describeSource } from '../evidence/citation';
import { FragmentRow } from '../evidence/fragment-card';
import { useOpenFragment } from '../evidence/use-open-fragment';
import { fragmentOf } from '../runs/run-facts';
import { formatTimes } from '../ui/format';
import classes from './corridor.module.css';

/** Copies of one story are no corroboration, so a step that has them says so and names the earliest. */
export function Tellings({ run, fragmentId }: { run: RunDetail; fragmentId: string }): ReactNode {
  const [, open] = useOpenFragment();
  const copies = run.result?.copies.find((each) => each.fragmentId === fragmentId);
  if (!copies) return null;
  const tellings = copies.tellings.map((id) => fragmentOf(run, id));
  const earliest =
    tellings[0].id === fragmentId ? 'here' : `by ${tellings[0].source ?? baseName(tellings[0].documentName)}`;
  return (
    <details className={classes.score}>
      <summary>
        <b>One voice, told {formatTimes(copies.count)}</b>, first {earliest}
      </summary>
      <Text size="xs" c="dimmed" mt={4}>
        Copies of one story do not corroborate it.
        {copies.count > tellings.length && ` These are the first ${tellings.length}.`}
      </Text>
      <Box mx={-10}>
        {tellings.map((telling, index) => (
          <FragmentRow
            key={telling.id}
            fragment={telling}
            note={[index === 0 ? 'Earliest' : 'Copy', describeSource(telling)].filter(Boolean).join(' · ')}
            onClick={() => open(telling.id)}
          />
        ))}
      </Box>
    </details>
  );
}
