import { Button, Checkbox, Stack, Tabs } from '@mantine/core';
import { routes } from '@trails/contracts';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks';
import { useWorkspace } from '../app/scope';
import { Page } from '../ui/page';
import { useUrlState } from '../ui/use-url-state';
import { useFilter } from './filters';
import { LedgerTable } from './ledger-table';
import { RecordsTable } from './records-table';
import { SweepsTable } from './sweeps-table';

export default function WardenPage(): ReactNode {
  const { params, isAdmin, canContribute } = useWorkspace();
  const canAct = isAdmin && canContribute;
  const [tab, setTab] = useUrlState('tab');
  const [drills, setDrills] = useUrlState('drills');
  const [filter, fields] = useFilter();
  const sweep = useAction(routes.startSweep, { onSuccess: () => setTab('sweeps') });
  const sweepButton = canAct && (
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
          <SweepsTable canAct={canAct} />
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
