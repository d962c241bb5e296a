import type { Account, CaseState } from '@trails/contracts';
import { type Context, createContext, use } from 'react';

export type Workspace = Account['workspaces'][number];

export interface WorkspaceScope {
  workspace: Workspace;
  /** Ready to pass as a route's `params`. */
  params: { workspaceId: string };
  /** The address that the workspace's pages stand under. */
  path: string;
  canContribute: boolean;
  isAdmin: boolean;
  /** An admin whose write access is not revoked. */
  canAdminister: boolean;
  /** An admin or a reviewer. */
  canOversee: boolean;
}

export interface CaseScope {
  state: CaseState;
  params: { workspaceId: string; caseId: string };
  path: string;
  canWrite: boolean;
  /** Unlike a change, an export is allowed in a closed case. */
  canExport: boolean;
}

export const AccountContext = createContext<Account | null>(null);
export const WorkspaceContext = createContext<WorkspaceScope | null>(null);
export const CaseContext = createContext<CaseScope | null>(null);

function useScope<Scope>(context: Context<Scope | null>, name: string): Scope {
  const scope = use(context);
  if (!scope) throw new Error(`This page is not inside ${name}.`);
  return scope;
}

export const useAccount = (): Account => useScope(AccountContext, 'a session');
export const useWorkspace = (): WorkspaceScope => useScope(WorkspaceContext, 'a workspace');
export const useCase = (): CaseScope => useScope(CaseContext, 'a case');
