import { Button, Checkbox, Stack, Tabs } from '@mantine/core';
import { routes, verdictSchema } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { Page } from '../ui/page';
import { useUrlState } from '../ui/use-url-state';
import { FilterFields, FilterSelect, useFilter } from './filters';
import { LedgerTable } from './ledger-table';
import { RecordsTable } from './records-table';
import { SweepsTable } from './sweeps-table';

export default function WardenPage(): ReactNode {
  const { params, canAdminister } = useWorkspace();
  const [tab, setTab] = useUrlState('tab');
  const [drills, setDrills] = useUrlState('drills');
  const [verdict] = useUrlState('verdict');
  const filter = { ...useFilter(), verdict: verdictSchema.safeParse(verdict).data };
  const fields = (
    <FilterFields>
      <FilterSelect name="verdict" label="Verdict" data={verdictSchema.options} />
    </FilterFields>
  );
  const sweep = useAction(routes.startSweep, { onSuccess: () => setTab('sweeps') });
  const sweepButton = canAdminister && (
    <Button variant="default" loading={sweep.isPending} onClick={() => sweep.mutate({ params, body: {} })}>
      Sweep now
    </Button>
  );
  return (
    <Page
      wide
      title="Warden"
      description="Nothing counts in a commons until the Warden has checked it against the run or mark that it cites. These pages hold ids and numbers, and no evidence."
      actions={sweepButton}
    >
      <Tabs value={tab ?? 'records'} onChange={setTab} keepMounted={false}>
        <Tabs.List mb="md">
          <Tabs.Tab value="records">Records</Tabs.Tab>
          <Tabs.Tab value="ledger">Ledger</Tabs.Tab>
          <Tabs.Tab value="sweeps">Sweeps</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="records">
          <Stack>
            {fields}
            <Checkbox
              label="Include drills"
              checked={drills !== null}
              onChange={(event) => setDrills(event.currentTarget.checked ? 'yes' : null)}
            />
            <RecordsTable filter={filter} drills={drills !== null} />
          </Stack>
        </Tabs.Panel>
        <Tabs.Panel value="ledger">
          <Stack>
            {fields}
            <LedgerTable filter={filter} />
          </Stack>
        </Tabs.Panel>
        <Tabs.Panel value="sweeps">
          <SweepsTable />
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
