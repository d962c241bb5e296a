import { Stack, Text, Title } from '@mantine/core';
import type { Contrary, Corridor, RunDetail } from '@trails/contracts';
import type { ReactNode } from 'react';
import { fragmentLabel } from '../evidence/citation';
import { FragmentCard } from '../evidence/fragment-card';
import { fragmentOf } from '../runs/run-facts';
import { bearsOn } from '../runs/run-overlay';
import { capitalise, count } from '../ui/format';
import classes from './corridor.module.css';

const VERBS: Record<Contrary['kind'], string> = {
  contradicts: 'Contradicts',
  'possible-conflict': 'May conflict with',
  'possibly-superseded': 'May be superseded by',
};

interface Props {
  run: RunDetail;
  corridor: Corridor;
}

/** The fragments that argue against a corridor, each once. */
export function contraryTo({ run, corridor }: Props): string[] {
  const bearing = (run.result?.contrary ?? []).filter((entry) => bearsOn(corridor, entry));
  return [...new Set(bearing.map((entry) => otherSide(corridor, entry)))];
}

/** Where a step is itself the disputed statement, the fragment worth reading is the one that disputes it. */
function otherSide({ steps }: Corridor, { fragmentId, against }: Contrary): string {
  return against !== null && steps.some((step) => step.fragmentId === fragmentId) ? against : fragmentId;
}

function Entries({ run, corridor, entries }: Props & { entries: Contrary[] }): ReactNode {
  const name = (id: string | null): string => {
    const step = corridor.steps.findIndex(({ fragmentId }) => fragmentId === id) + 1;
    return id === null
      ? 'the hypothesis'
      : step > 0
        ? `step ${step}`
        : `“${fragmentLabel(fragmentOf(run, id))}”`;
  };
  // A reason speaks of the entry's own fragment as "it", so the claim names that one first.
  const claim = ({ fragmentId, against, kind }: Contrary, shown: string): string =>
    shown === fragmentId
      ? `${VERBS[kind]} ${name(against)}`
      : `${capitalise(name(fragmentId))} ${VERBS[kind].toLowerCase()} this`;
  return [...new Set(entries.map((entry) => otherSide(corridor, entry)))].map((shown) => (
    <div key={shown} className={classes.contrary}>
      {entries
        .filter((entry) => otherSide(corridor, entry) === shown)
        .map((entry, index) => (
          <Text key={index} size="xs" c="var(--against)" mb={4}>
            <b>◆ {claim(entry, shown)}.</b> {capitalise(entry.reason)}
          </Text>
        ))}
      <FragmentCard fragment={fragmentOf(run, shown)} run={run} />
    </div>
  ));
}

export function ContraryList(props: Props): ReactNode {
  const all = props.run.result?.contrary ?? [];
  const bearing = all.filter((entry) => bearsOn(props.corridor, entry));
  const elsewhere = all.filter((entry) => !bearing.includes(entry));
  return (
    <Stack data-contrary gap="sm">
      <Title order={2} size="h3">
        What argues against it
      </Title>
      {bearing.length === 0 && (
        <Text size="sm" c="dimmed">
          The run met nothing that disputes this corridor. That does not show that there is nothing.
        </Text>
      )}
      <Entries {...props} entries={bearing} />
      {elsewhere.length > 0 && (
        <details className={classes.score}>
          <summary>{count(elsewhere.length, 'dispute')} elsewhere in this run</summary>
          <Stack gap="sm" mt="sm">
            <Entries {...props} entries={elsewhere} />
          </Stack>
        </details>
      )}
    </Stack>
  );
}
