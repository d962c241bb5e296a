import { IconBuilding } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Navigate } from 'react-router';
import { useAccount } from '../app/scope';
import { Empty } from '../ui/states';
import { lastWorkspace } from './last-workspace';

export default function HomePage(): ReactNode {
  const { workspaces } = useAccount();
  const workspace = workspaces.find(({ id }) => id === lastWorkspace()) ?? workspaces.at(0);
  if (workspace) return <Navigate to={`/w/${workspace.id}`} replace />;
  return (
    <Empty icon={IconBuilding} title="You are in no workspace">
      Ask a workspace’s admin to invite you.
    </Empty>
  );
}
