import { Badge, Group, Text } from '@mantine/core';
import { IconArrowLeft, IconLock } from '@tabler/icons-react';
import { routes } from '@trails/contracts';
import { type ReactNode, useMemo } from 'react';
import { Outlet, useParams } from 'react-router';
import { statusOf } from '../api/client';
import { useApi } from '../api/hooks';
import { useCaseEvents } from '../api/socket';
import { QuoteSaver } from '../casebook/quote-saver';
import { useReadAhead } from '../chronology/use-read-ahead';
import { Presence } from '../teamwork/presence';
import { Loaded } from '../ui/states';
import { BrokenChainNotice } from '../warden/broken-chain-notice';
import { NotFoundPage } from './error-pages';
import { Navigation, NavigationLink } from './navigation';
import { casePages } from './pages';
import { CaseContext, useWorkspace } from './scope';
import { Shell } from './shell';
import classes from './shell.module.css';

export function CaseLayout(): ReactNode {
  const { workspace, path: workspacePath, canContribute } = useWorkspace();
  const { caseId = '' } = useParams();
  const params = useMemo(() => ({ workspaceId: workspace.id, caseId }), [workspace.id, caseId]);
  const query = useApi(routes.getCase, { params });
  useCaseEvents(workspace.id, caseId, query.isFetched);
  useReadAhead(params, query.data?.fragmentCount, query.data?.documentCounts.pending);

  const missing = [400, 404].includes(statusOf(query.error) ?? 0);
  const state = missing || statusOf(query.error) === 403 ? undefined : query.data;
  const path = `${workspacePath}/cases/${caseId}`;
  const scope = useMemo(() => {
    if (!state) return null;
    const canExport = canContribute && state.role === 'analyst';
    return { state, params, path, canExport, canWrite: canExport && !state.closed };
  }, [state, params, path, canContribute]);
  const sidebar = (
    <>
      <Group justify="space-between" wrap="nowrap" gap={0}>
        <NavigationLink to={workspacePath} end icon={IconArrowLeft} label="All cases" />
        {state && <Presence />}
      </Group>
      {state && (
        <>
          <Text className={classes.caseTitle} lineClamp={3} title={state.title}>
            {state.title}
          </Text>
          {state.closed && (
            <Badge color="gray.7" variant="filled" leftSection={<IconLock size={12} />} mx={10} mb={8}>
              Closed
            </Badge>
          )}
          <BrokenChainNotice />
          <Navigation pages={casePages} base={path} />
        </>
      )}
    </>
  );
  return (
    <CaseContext value={scope}>
      <Shell sidebar={sidebar}>
        {missing ? <NotFoundPage /> : <Loaded query={query}>{() => <Outlet key={caseId} />}</Loaded>}
      </Shell>
      {scope?.canWrite && <QuoteSaver />}
    </CaseContext>
  );
}
