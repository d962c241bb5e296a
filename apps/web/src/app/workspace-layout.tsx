import { IconArrowLeft } from '@tabler/icons-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { Outlet, useParams } from 'react-router';
import { useWorkspaceEvents } from '../api/socket';
import { rememberWorkspace } from '../session/last-workspace';
import { NotFoundPage } from './error-pages';
import { Navigation, NavigationLink } from './navigation';
import { accountPages, workspacePages } from './pages';
import { useAccount, useWorkspace, type Workspace, WorkspaceContext, type WorkspaceScope } from './scope';
import { Shell } from './shell';

function toScope(workspace: Workspace): WorkspaceScope {
  return {
    workspace,
    params: { workspaceId: workspace.id },
    path: `/w/${workspace.id}`,
    canContribute: workspace.revokedReason === null,
    isAdmin: workspace.role === 'admin',
    canAdminister: workspace.role === 'admin' && workspace.revokedReason === null,
    canOversee: workspace.role !== 'member',
  };
}

export function WorkspaceGate(): ReactNode {
  const { workspaceId } = useParams();
  const workspace = useAccount().workspaces.find(({ id }) => id === workspaceId);
  const scope = useMemo(() => workspace && toScope(workspace), [workspace]);
  useEffect(() => workspace && rememberWorkspace(workspace.id), [workspace]);
  useWorkspaceEvents(workspace?.id);
  if (!scope) return <NotFoundPage />;
  return (
    <WorkspaceContext value={scope}>
      <Outlet key={workspaceId} />
    </WorkspaceContext>
  );
}

export function WorkspaceShell(): ReactNode {
  return (
    <Shell sidebar={<Navigation pages={workspacePages} base={useWorkspace().path} />}>
      <Outlet />
    </Shell>
  );
}

export function AccountShell(): ReactNode {
  const sidebar = (
    <>
      <NavigationLink to="/" end icon={IconArrowLeft} label="Cases" />
      <Navigation pages={accountPages} base="" />
    </>
  );
  return (
    <Shell sidebar={sidebar}>
      <Outlet />
    </Shell>
  );
}
