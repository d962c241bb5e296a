import { createBrowserRouter, type RouteObject } from 'react-router';
import { SessionGate } from '../session/session-gate';
import { Loading } from '../ui/states';
import { CaseLayout } from './case-layout';
import { CrashPage, NotFoundPage } from './error-pages';
import type { PageEntry } from './page-entry';
import { accountPages, casePages, publicPages, workspacePages } from './pages';
import { AccountShell, WorkspaceGate, WorkspaceShell } from './workspace-layout';

function toRoutes(pages: PageEntry[]): RouteObject[] {
  return pages.map(({ path, load }) => ({
    ...(path === '' ? { index: true } : { path }),
    lazy: async () => ({ Component: (await load()).default }),
    ErrorBoundary: CrashPage,
  }));
}

const notFound: RouteObject = { path: '*', Component: NotFoundPage };

const workspace: RouteObject = {
  path: 'w/:workspaceId',
  Component: WorkspaceGate,
  children: [
    { Component: WorkspaceShell, children: [...toRoutes(workspacePages), notFound] },
    { path: 'cases/:caseId', Component: CaseLayout, children: [...toRoutes(casePages), notFound] },
  ],
};

export const router = createBrowserRouter([
  {
    path: '/',
    ErrorBoundary: CrashPage,
    HydrateFallback: Loading,
    children: [
      ...toRoutes(publicPages),
      {
        Component: SessionGate,
        children: [workspace, { Component: AccountShell, children: [...toRoutes(accountPages), notFound] }],
      },
    ],
  },
]);
